#include "judge.hpp"

#include <fmt/core.h>

#include "wording.hpp"

namespace rastile::golden {
namespace {

std::string tolerance_words(const Tolerance& tolerance) {
    std::string text;
    if (tolerance.channel > 0) text += fmt::format("; tolerance {}", tolerance.channel);
    if (tolerance.pixels > 0) text += fmt::format("; {} may differ", tolerance.pixels);
    for (const Rect mask : tolerance.masks) text += "; mask " + describe(mask);
    return text;
}

std::string size_words(Size was, Size is) {
    return fmt::format("the picture is {} x {}, and its baseline {} x {}", is.width, is.height,
                       was.width, was.height);
}

/// All that hashes alone can tell.
std::vector<Cluster> locate_roughly(Result& result, const Fingerprint& expected,
                                    const Fingerprint& actual) {
    result.approximate = true;
    std::vector<Cluster> clusters;
    for (const Rect block : differing_blocks(expected, actual)) {
        clusters.push_back({{block, block.area()}, block.origin()});
        result.difference.bounds = result.difference.bounds.united(block);
    }
    result.summary = expected.size != actual.size
                         ? size_words(expected.size, actual.size)
                         : fmt::format("the picture differs in {} within {}",
                                       amount(std::ssize(clusters), "block"),
                                       describe(result.difference.bounds));
    result.summary += "; no revision that was tried draws the old picture";
    return clusters;
}

void judge_by_picture(const Judge& judge, Result& result, const Baseline& baseline,
                      const Drawn& actual, const Investigator& investigate) {
    Drawn expected{std::get<Picture>(baseline)};
    const Comparison comparison = compare_into(result, expected.picture, actual.picture);
    if (comparison.tolerable) return;
    result.status = Status::changed;
    if (judge.out.empty()) return;
    const auto redrawn = investigate ? investigate(&baseline, result) : nullptr;
    if (redrawn && redrawn->blamer) expected.blamer.emplace(*redrawn->blamer);
    keep_evidence(result, {expected, actual, comparison.clusters}, judge.out, judge.baselines.png);
}

void judge_by_hashes(const Judge& judge, Result& result, const Baseline& baseline,
                     const Drawn& actual, const Investigator& investigate) {
    const auto& expected = std::get<Fingerprint>(baseline);
    const Fingerprint found = fingerprint_of(actual.picture);
    result.expected_size = expected.size;
    result.summary = to_string(Region{});
    if (found == expected) return;
    result.status = Status::changed;
    result.expected_hash = expected.digest();
    if (judge.out.empty()) return;
    const auto redrawn = investigate ? investigate(&baseline, result) : nullptr;
    const Drawn none;
    const std::vector<Cluster> clusters =
        redrawn ? compare_into(result, redrawn->picture, actual.picture).clusters
                : locate_roughly(result, expected, found);
    keep_evidence(result, {redrawn ? *redrawn : none, actual, clusters}, judge.out,
                  judge.baselines.png);
}

std::string absence_words(const Baselines& baselines, const std::string& name, const Error& error) {
    const std::string file = baselines.relative_file(name);
    const Diagnostic& cause = error.diagnostics().front();
    if (error.code() != "missing-file") {
        return fmt::format("the baseline {} is unreadable: {}; {}", file, cause.message,
                           cause.remedy);
    }
    const Baselines others = baselines.in(other_store(baselines.store));
    std::error_code absent;
    return fmt::format(
        "the baseline {} is missing{}", file,
        std::filesystem::exists(others.file(name), absent)
            ? "; `rastile golden convert` makes it from " + others.relative_file(name)
            : "");
}

}  // namespace

Comparison compare_into(Result& result, const Picture& expected, const Picture& actual) {
    Comparison comparison = compare_pictures(expected, actual, result.tolerance);
    result.expected_size = expected.size;
    result.actual_size = actual.size;
    result.difference = comparison.difference;
    result.summary = (expected.size == actual.size ? to_string(result.difference)
                                                   : size_words(expected.size, actual.size)) +
                     tolerance_words(result.tolerance);
    return comparison;
}

Result Judge::operator()(const std::string& name, const Drawn& actual, const Tolerance& tolerance,
                         const Investigator& investigate) const {
    Result result{.name = name, .actual_size = actual.picture.size, .tolerance = tolerance};
    try {
        const auto judge = baselines.store == Store::png ? judge_by_picture : judge_by_hashes;
        judge(*this, result, baselines.open(name), actual, investigate);
    } catch (const Error& error) {
        // A large baseline shows its damage only while it is being compared.
        if (error.diagnostics().front().where.file != baselines.file(name).string()) throw;
        result.status = error.code() == "missing-file" ? Status::missing : Status::unreadable;
        result.summary = absence_words(baselines, name, error);
        if (out.empty()) return result;
        if (investigate && result.status == Status::missing) investigate(nullptr, result);
        keep_evidence(result, {Drawn(), actual, {}}, out, baselines.png);
    }
    return result;
}

}  // namespace rastile::golden
