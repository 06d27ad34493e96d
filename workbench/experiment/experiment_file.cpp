#include "workbench/experiment/experiment_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "formulas/spelling.h"
#include "models/shipped.h"
#include "runtime/formats/registry.h"
#include "runtime/model/names.h"
#include "workbench/experiment/keys.h"

namespace kumiko {
namespace {

namespace fs = std::filesystem;

constexpr int kMostRepeats = 1000;

class Reader {
 public:
  Reader(const Section& file, const ExperimentContext& context)
      : file_(file), context_(context), folder_(fs::path(file.place.file).parent_path()) {}

  Experiment read() && {
    Keys keys;
    declare_whole(keys);
    declare_system(keys, defaults_);
    keys.read(file_, {"system", "table", "on"});
    for (const Section& on : named(file_, "on")) {
      for (const Section& part : on.members) {
        if (!part.is_table) refuse(part, "expected a table such as [on.knp]");
        if (is_for_this_data(part.name, part)) keys.read(part);
      }
    }
    if (!kept_.empty()) result_.kept_predicates = kept_.back();
    for (const Section& system : named(file_, "system")) read_system(system);
    if (systems().empty()) refuse(file_, "an experiment needs a [[system]] to run");
    if (!named(file_, "table").empty()) result_.comparison.balance = Balance::no;
    for (const Section& table : named(file_, "table")) read_table(table);
    return std::move(result_);
  }

 private:
  static std::vector<Section> named(const Section& table, std::string_view name) {
    std::vector<Section> found = table.members;
    std::erase_if(found, [&](const Section& member) { return member.name != name; });
    return found;
  }

  std::vector<SystemRequest>& systems() { return result_.comparison.systems; }

  [[nodiscard]] bool is_for_this_data(const std::string& format, const Section& section) const {
    const auto has_name = [&](const DataFormat* known) { return known->name() == format; };
    if (std::ranges::none_of(data_formats(), has_name)) {
      refuse(section, fmt::format("there is no format '{}'", format));
    }
    return format == (context_.format.empty() ? result_.comparison.data.format : context_.format);
  }

  [[nodiscard]] fs::path data_folder() const {
    return context_.data_folder.empty() ? folder_ : fs::path(context_.data_folder);
  }

  void declare_whole(Keys& keys) {
    CompareRequest& request = result_.comparison;
    const fs::path data = data_folder();
    keys.text("title", "TEXT", result_.title, "");
    keys.texts("notes", "TEXT", result_.notes, "");
    keys.paths("data", data, request.data.paths);
    keys.paths("test", data, request.test_paths);
    keys.paths("dev", data, request.dev_paths);
    keys.paths("with", data, request.with);
    keys.path("ids", data, request.data.ids);
    keys.path("dev-ids", data, request.dev_ids);
    keys.path("test-ids", data, request.test_ids);
    Option& format = keys.text("format", "NAME", request.data.format, "");
    for (const DataFormat* known : data_formats()) format.choices.emplace_back(known->name());
    keys.text("encoding", "NAME", request.data.encoding, "");
    keys.placed("keep-predicates", kept_).repeats = false;
    keys.list("split", request.split, "");
    keys.integer("folds", request.folds, 2, kMostRepeats, "");
    keys.integer("seeds", request.seeds, 1, kMostRepeats, "");
    keys.flag("local", request.local, "");
    keys.flag("ablate", request.ablate, "");
    for (const TaskOption& known : all_scorer_options()) {
      // A list is the same as one text with commas.
      const auto take = [&, name = known.name](const std::string& value) {
        request.scorer_place = keys.place();
        std::string& all = request.scorer_options[name];
        all.append(all.empty() ? "" : ",").append(value);
      };
      keys.add(known.name, "VALUE", "", take).repeats = true;
    }
  }

  // The keys that a system has, and that the top of the file gives to all systems.
  void declare_system(Keys& keys, SystemRequest& system) const {
    keys.list("without", system.model.without, "");
    keys.list("given", system.model.settings.given, "");
    keys.paths("global", folder_, system.model.globals);
    keys.paths("unlabelled", data_folder(), system.treatment.unlabelled);
    keys.path("world-weights", data_folder(), system.treatment.world_weights);
    keys.paths("at-test", folder_, system.treatment.test_formulas);
    keys.flag("last-epoch", system.treatment.keeps_last_epoch, "");
    declare_learning(keys, system.treatment.options, system.treatment.chosen);
    for (const TaskOption& known : all_task_options()) {
      keys.add(known.name, "VALUE", "",
               [this, &system, name = known.name](const std::string& value) {
                 std::error_code not_a_path;
                 const bool is_path = fs::exists(folder_ / value, not_a_path);
                 system.model.settings.options[name] = is_path ? (folder_ / value).string() : value;
               });
    }
  }

  // Nothing if the system is left out of this run. Throws UsageError if the file has none such.
  std::optional<std::size_t> find_system(const std::string& name) {
    if (std::ranges::count(names_, name) == 0) {
      const std::vector<std::string_view> known(names_.begin(), names_.end());
      throw UsageError(
          fmt::format("no system '{}' comes before this{}", name, did_you_mean(name, known)));
    }
    for (std::size_t i = 0; i < systems().size(); ++i) {
      if (systems()[i].title.name == name) return i;
    }
    return std::nullopt;
  }

  void read_system(const Section& section) {
    SystemRequest system = defaults_;
    Treatment& treatment = system.treatment;
    std::vector<std::string> files;
    std::string needs;
    bool runs = true;
    Keys keys;
    declare_system(keys, system);
    keys.text("name", "TEXT", system.title.name, "");
    keys.texts("model", "FILE", files, "");
    keys.add("against", "NAME", "",
             [&](const std::string& name) { system.against = find_system(name); });
    keys.add("from", "NAME", "", [&](const std::string& name) {
      treatment.from = find_system(name);
      runs = treatment.from.has_value();
    });
    Option& needed = keys.text("needs", "NAME", needs, "");
    for (const TaskOption& known : all_task_options()) needed.choices.push_back(known.name);
    keys.flag("calibrate", treatment.calibrates, "");
    keys.positive_real("frames-share", "SHARE", "", [&](double share) {
      if (share > 1) throw UsageError("a share is at most 1");
      treatment.frames_share = share;
    });
    if (!systems().empty()) system.against = 0;
    keys.read(section);
    if (runs && files.empty() == !treatment.from)
      refuse(section, "a system needs either 'model' or 'from'");

    system.title.place = section.place;
    const bool is_ablation = system.model.without != defaults_.model.without;
    if (system.title.name.empty()) system.title.name = default_name(files, system.model.without);
    if (system.title.name.empty()) refuse(section, "this system needs a 'name'");
    names_.push_back(system.title.name);
    NamedValues& options = system.model.settings.options;
    for (const auto& [name, value] : context_.task_options) options[name] = value;
    if (!runs || (is_ablation && !context_.ablations) ||
        (!needs.empty() && !options.contains(needs)))
      return;
    if (treatment.from && options != systems()[*treatment.from].model.settings.options) {
      refuse(section,
             "a system with 'from' keeps that one's lexicon, so it cannot have other frames or "
             "word lists; give it a 'model'");
    }
    system.model.files = treatment.from ? files_of_origin(systems()[*treatment.from], section)
                                        : std::vector{joined(files, folder_)};
    systems().push_back(std::move(system));
  }

  // As `compare` takes a system: with + between the files.
  static std::string joined(const std::vector<std::string>& files, const fs::path& folder) {
    std::string all;
    for (const std::string& file : files) {
      all.append(all.empty() ? "" : "+")
          .append(find_shipped(file) ? file : (folder / file).string());
    }
    return all;
  }

  static std::string default_name(const std::vector<std::string>& files,
                                  const std::vector<std::string>& without) {
    std::string name = joined(files, {});
    if (without.empty()) return name;
    return name.append(name.empty() ? "" : " ").append("without ").append(join_names(without));
  }

  static std::vector<std::string> files_of_origin(const SystemRequest& origin,
                                                  const Section& section) {
    if (origin.treatment.from) {
      refuse(section, fmt::format("'{}' starts from another system itself; start from that one",
                                  origin.title.name));
    }
    return origin.model.files;
  }

  void read_table(const Section& section) {
    TableRequest table;
    std::string format;
    std::size_t listed = 0;
    Keys keys;
    keys.text("title", "TEXT", table.title, "");
    keys.texts("notes", "TEXT", table.notes, "");
    keys.text("on", "NAME", format, "");
    const auto list_system = [&](const std::string& name) {
      ++listed;
      if (find_system(name)) table.systems.push_back(name);
    };
    keys.add("systems", "NAME", "", list_system).repeats = true;
    keys.placed("measures", table.measures);
    keys.texts("show", "NAME", table.show, "").choices = {
        "counts", "P", "R", "F", "difference", "dev", "epoch", "sentences"};
    keys.flag("balanced", table.balanced, "");
    keys.placed("weights", table.weights);
    keys.flag("confidence", table.confidence, "");
    keys.read(section, {"paper"});
    for (const Section& paper : named(section, "paper")) {
      for (const Section& row : paper.members) table.paper.push_back(read_published(row, table));
    }
    if ((table.confidence || !table.weights.empty()) && listed != 1) {
      refuse(section, "a table of weights or confidence needs one name in 'systems'");
    }
    if ((listed > 0 && table.systems.empty()) ||
        (!format.empty() && !is_for_this_data(format, section)))
      return;
    if (table.show.empty()) table.show = {"P", "R", "F", "difference"};
    ask_for(table, section);
    result_.tables.push_back(std::move(table));
  }

  static Published read_published(const Section& row, const TableRequest& table) {
    if (!row.is_table) refuse(row, "expected figures in braces, such as { F = 76.1 }");
    const bool of_weight = !table.weights.empty();
    const std::size_t count = of_weight ? 1 : std::max<std::size_t>(1, table.measures.size());
    Published published{row.name};
    for (const Section& figure : row.members) {
      if (!of_weight && !is_one_of(figure.name, "P", "R", "F"))
        refuse(figure, "expected P, R or F");
      std::vector<double>& numbers = published.figures[figure.name];
      for (const std::string& value : figure.values) {
        const std::optional<double> number = to_number<double>(value);
        if (!number) refuse(figure, fmt::format("'{}' is no number", value));
        numbers.push_back(*number);
      }
      if (numbers.size() != count)
        refuse(figure, fmt::format("expected {} here", counted(count, "number")));
    }
    return published;
  }

  // Has the comparison record what the table shows.
  void ask_for(const TableRequest& table, const Section& section) {
    CompareRequest& request = result_.comparison;
    std::ranges::copy(table.measures, std::back_inserter(request.measures));
    request.scores_dev |= std::ranges::count(table.show, "dev") > 0;
    if (table.balanced) request.balance = Balance::yes;
    if (!table.confidence && table.weights.empty()) return;
    Treatment& treatment = systems()[*find_system(table.systems[0])].treatment;
    std::ranges::copy(table.weights, std::back_inserter(treatment.recorded_weights));
    if (table.confidence && !treatment.calibrates) {
      refuse(section, fmt::format("'{}' needs calibrate = true for this", table.systems[0]));
    }
  }

  const Section& file_;
  const ExperimentContext& context_;
  const fs::path folder_;
  SystemRequest defaults_;
  std::vector<PlacedName> kept_;
  std::vector<std::string> names_;  // Of all systems so far, those that are left out too.
  Experiment result_;
};

}  // namespace

Experiment read_experiment(const Section& file, const ExperimentContext& context) {
  return Reader(file, context).read();
}

bool names_its_data(const Section& file) {
  return std::ranges::count(file.members, "data", &Section::name) > 0;
}

}  // namespace kumiko
