#include "diff_report.hpp"

#include <fmt/core.h>

#include <utility>

#include "golden/change_summary.hpp"
#include "golden/digest.hpp"
#include "golden/github.hpp"
#include "json_text.hpp"
#include "phrases.hpp"

namespace rastile::cli {
namespace {

JsonValue rect_json(Rect rect) {
    return rect.empty() ? JsonValue() : JsonValue{rect.x, rect.y, rect.width, rect.height};
}

JsonValue change_json(const golden::Change& change) {
    JsonValue json{{"kind", to_string(change.kind)}};
    if (!change.map.empty()) json["map"] = change.map;
    if (!change.layer.empty()) json["layer"] = change.layer;
    if (!change.subject.empty()) json["subject"] = change.subject;
    if (!change.field.empty()) json["field"] = change.field;
    if (change.cell) {
        json["cell"] = {change.cell->x, change.cell->y};
        json["old_tile"] = change.old_tile;
        json["new_tile"] = change.new_tile;
    }
    json["old"] = change.before ? JsonValue(*change.before) : JsonValue();
    json["new"] = change.after ? JsonValue(*change.after) : JsonValue();
    if (!change.area.empty()) json["bounds"] = rect_json(change.area);
    return json;
}

std::vector<std::string> every_change_line(std::span<const golden::Change> changes) {
    std::vector<std::string> lines;
    lines.reserve(changes.size());
    for (const golden::Change& change : changes) lines.push_back(to_string(change));
    return lines;
}

void print_review_json(const golden::Review& review) {
    JsonValue causes = JsonValue::array();
    for (const golden::Cause& cause : review.report.causes)
        causes.push_back(
            {{"file", cause.file}, {"summary", cause.summary}, {"cases", cause.cases}});
    JsonValue maps = JsonValue::array();
    for (const golden::Result& result : review.report.results) {
        maps.push_back({{"name", result.name},
                        {"input", result.input},
                        {"status", to_string(result.status)},
                        {"summary", result.summary}});
    }
    fmt::print(R"({{"equal":{},"causes":{},"results":{},"changes":[)", maps.empty(),
               json_text(causes), json_text(maps));
    const char* separator = "";
    for (const auto& [file, changes] : review.changes) {
        for (const golden::Change& change : changes) {
            JsonValue json{{"file", file}};
            json.update(change_json(change));
            fmt::print("{}\n{}", std::exchange(separator, ","), json_text(json));
        }
    }
    fmt::print("]}}\n");
}

}  // namespace

void print_image_difference(Size before, Size after, const golden::Difference& difference,
                            bool as_json) {
    const Rect box = difference.bounds();
    if (as_json) {
        fmt::print("{}\n", json_text({{"equal", difference.tolerable()},
                                      {"old_size", {before.width, before.height}},
                                      {"new_size", {after.width, after.height}},
                                      {"different_pixels", difference.pixels()},
                                      {"bounds", rect_json(box)}}));
        return;
    }
    if (before != after) {
        fmt::print("size: {} x {} -> {} x {}\n", before.width, before.height, after.width,
                   after.height);
    }
    fmt::print("{}\n", to_string(golden::Region{box, difference.pixels()}));
}

void print_review(golden::Review review, std::string_view format, bool lists_all,
                  const std::filesystem::path& out) {
    if (format == "json") return print_review_json(review);
    golden::Report& report = review.report;
    for (golden::Cause& cause : report.causes) {
        if (lists_all) cause.details = every_change_line(review.changes[cause.file]);
    }
    if (format == "markdown") return fmt::print("{}", golden::github_summary(report, lists_all));
    std::vector<golden::Finding> findings = golden::findings_of(report, lists_all);
    if (!lists_all)
        findings = golden::fitted_to(std::move(findings), golden::most_lines_by_default - 2);
    for (const golden::Finding& finding : findings) fmt::print("{}", to_text(finding));
    if (report.results.empty()) return fmt::print("no change\n");
    fmt::print("{} changed{}\n", counted(std::ssize(report.results), "map"),
               report.causes.empty() ? "" : ", by " + counted(std::ssize(report.causes), "file"));
    if (!out.empty())
        fmt::print("report: {}\n", printable((out / "report.html").lexically_normal().string()));
}

void print_map_changes(std::span<const golden::Change> changes, std::string_view format,
                       bool lists_all) {
    if (format != "json") {
        if (changes.empty()) return fmt::print("no change\n");
        std::vector<std::string> lines =
            lists_all ? every_change_line(changes) : golden::summarise_changes(changes);
        if (!lists_all) golden::cut_lines(lines, golden::most_lines_by_default - 2);
        for (const std::string& line : lines) fmt::print("{}\n", line);
        std::int64_t count = 0;
        for (const golden::Change& change : changes)
            count += std::max<std::int64_t>(change.unlisted_cells, 1);
        return fmt::print("{}{}\n", counted(count, "change"),
                          std::ssize(lines) < count ? "; --all lists each" : "");
    }
    fmt::print(R"({{"equal":{},"changes":[)", changes.empty());
    for (const golden::Change& change : changes) {
        fmt::print("{}\n{}", &change == changes.data() ? "" : ",", json_text(change_json(change)));
    }
    fmt::print("]}}\n");
}

}  // namespace rastile::cli
