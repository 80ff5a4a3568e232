#include <rastile/raster/simd.hpp>

#include <fmt/format.h>

#include <memory>

#include "commands.hpp"

namespace rastile::cli {
namespace {

struct InfoFlags {
    std::string format = "text";
};

void print_installation(bool as_json) {
    std::vector<std::string_view> levels;
    for (const SimdLevel level : supported_simd_levels()) levels.push_back(to_string(level));
    if (as_json) {
        fmt::print(R"({{"version": "{}", "simd": ["{}"]}})"
                   "\n",
                   RASTILE_VERSION, fmt::join(levels, R"(", ")"));
    } else {
        fmt::print("rastile {}\nSIMD levels on this CPU, best last: {}\n", RASTILE_VERSION,
                   fmt::join(levels, " "));
    }
}

int run_info(const InfoFlags& flags) {
    print_installation(flags.format == "json");
    return 0;
}

}  // namespace

void declare_info(Command& root) {
    const auto flags = std::make_shared<InfoFlags>();
    Command command = root.subcommand("info", "Print the version, and this CPU's SIMD levels",
                                      "rastile info --format json");
    command.choice("--format", flags->format, {"text", "json"}, "How to print it");
    command.on_run([flags] { return run_info(*flags); });
}

}  // namespace rastile::cli
