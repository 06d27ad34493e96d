#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/table.h"
#include "workbench/page/page.h"

namespace kumiko {

// One file that needs no other. It is made from page.html, page.css and page.js in this folder.
[[nodiscard]] std::string page_html(std::string_view title, std::vector<ReportTable> tables,
                                    const Page& page,
                                    const std::vector<std::string>& verdicts = {});

}  // namespace kumiko
