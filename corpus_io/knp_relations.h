#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "corpus_io/document_builder.h"

// <rel type="ガ" target="花子" sid="d1-1" id="0"/>. Other tools match these attributes exactly, so
// a confidence goes in a feature tag of its own straight after: <確信度-ガ:0.931>.

namespace kumiko {

// Fills Document::relations.
void read_rel_tags(Document& document, const DocumentBuilder& builder);

// `older_layout` writes tag="0" for id="0".
void append_rel_tags(const Document& document, std::span<const Arc> relations, bool older_layout,
                     std::string& out);

// Nothing if `tag` is no <rel>.
[[nodiscard]] std::optional<std::string_view> rel_tag_type(std::string_view tag);
[[nodiscard]] bool is_confidence_tag(std::string_view tag);

// ガ2 as ガ２.
[[nodiscard]] std::string_view normal_relation_type(std::string_view type);

}  // namespace kumiko
