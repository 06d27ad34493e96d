// The only file that includes CLI11, which is slow to compile.

#include "cli/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/error.h"
#include "cli/console.h"

namespace kumiko::cli {
namespace {

void add_option(CLI::App& app, const Option& option) {
  if (option.placeholder.empty()) {
    app.add_flag_callback(
           option.names, [&option] { option.take(""); }, option.help)
        ->group(option.group);
    return;
  }
  const CLI::callback_t take_all = [&option](const CLI::results_t& values) {
    for (const std::string& value : values) option.accept(value);
    return true;
  };
  CLI::Option* added = app.add_option(option.names, take_all, option.help);
  added->group(option.group)->required(option.required);
  added->type_name(option.choices.empty() ? option.placeholder
                                          : CLI::detail::join(option.choices, "|"));
  if (option.greedy) added->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  if (option.repeats) added->take_all();
}

}  // namespace

std::optional<std::size_t> parse_arguments(std::span<const Subcommand> subcommands, int argc,
                                           const char* const* argv) {
  CLI::App app("kumiko: Markov Logic with exact inference", "kumiko");
  app.set_version_flag("--version", "kumiko " KUMIKO_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->label("REQUIRED", "(required)");
  app.get_formatter()->column_width(34);
  for (const Subcommand& subcommand : subcommands) {
    CLI::App& command = *app.add_subcommand(subcommand.name, subcommand.summary);
    for (const Option& option : subcommand.options.all()) add_option(command, option);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + '\n');
    return std::nullopt;
  } catch (const CLI::Success&) {
    print(app.help());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (std::size_t index = 0; index < subcommands.size(); ++index) {
    if (app.got_subcommand(subcommands[index].name)) return index;
  }
  say(app.help());
  throw UsageError("name a command");
}

}  // namespace kumiko::cli
