#include <rastile/golden/report.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "core/spelling.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {

constexpr std::size_t regions_in_text = 5;
constexpr std::size_t culprits_in_text = 6;

/// Each line after the first is marked, so that none can pass for a command to a CI runner.
std::string continued(std::string_view text) {
    std::string lines;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
        lines += printable(text.substr(0, end)) + "\n  | ";
        text.remove_prefix(end + 1);
    }
    return lines + printable(text);
}

std::string region_text(const BlamedRegion& blamed) {
    std::string text = fmt::format("  in {}:\n", describe(blamed.region.bounds));
    const std::size_t shown = std::min(blamed.blame.size(), culprits_in_text);
    for (const Culprit& culprit : std::span(blamed.blame).first(shown)) {
        text += fmt::format("    {}\n", printable(culprit.text));
    }
    if (blamed.blame.empty()) text += "    nothing draws there now\n";
    const std::size_t more = blamed.blame.size() - shown + blamed.more_blame;
    return more > 0 ? text + fmt::format("    and {} more\n", more) : text;
}

}  // namespace

std::string to_text(const Result& result) {
    std::string text = fmt::format("{} {}: {}\n", result.passed() ? "ok" : "FAIL",
                                   printable(result.name), continued(result.summary));
    const std::size_t shown = result.blamed ? std::min(result.regions.size(), regions_in_text) : 0;
    for (const BlamedRegion& region : std::span(result.regions).first(shown)) {
        text += region_text(region);
    }
    if (const std::size_t more = result.regions.size() - shown + result.more_regions;
        more > 0 && result.blamed) {
        text += fmt::format("  and {} more regions\n", more);
    }
    if (!result.accept.empty()) text += fmt::format("  to accept: {}\n", printable(result.accept));
    return text;
}

}  // namespace rastile::golden
