#include "report/folder.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "core/file.hpp"

namespace rastile::golden {
namespace {
namespace fs = std::filesystem;

/// A merged report that lacks a shard must not pass for a whole one.
void add_absent_shards(const std::vector<Report>& parts, Report& merged) {
    std::set<int> present;
    int count = 1;
    for (const Report& part : parts) count = std::max(count, part.shard.count);
    for (const Report& part : parts) {
        if (part.shard.count == count) present.insert(part.shard.index);
    }
    for (int index = 1; index <= count; ++index) {
        if (present.contains(index)) continue;
        merged.results.push_back(
            {.name = fmt::format("shard {} of {}", index, count),
             .status = Status::error,
             .summary = "its report was not among those merged, so its cases are unchecked"});
    }
}

void check_no_overlap(const std::vector<Report>& parts, const std::vector<fs::path>& folders) {
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        for (const Result& result : parts[index].results) {
            if (names.insert(result.name).second) continue;
            throw Error("duplicate-case", fmt::format("two reports hold \"{}\"", result.name),
                        "merge each shard of one suite once", {folders[index].string()});
        }
    }
}

}  // namespace

std::string_view to_string(Role role) noexcept {
    return role == Role::expected ? "expected" : role == Role::actual ? "actual" : "diff";
}

bool has_image(const Result& result, Role role) noexcept {
    return role == Role::actual ? result.acceptable() : result.status == Status::changed;
}

std::string image_file(std::string_view name, Role role) {
    return fmt::format("images/{}.{}.png", name, to_string(role));
}

int Report::failures() const noexcept {
    return static_cast<int>(
        std::ranges::count_if(results, [](const Result& result) { return !result.passed(); }));
}

std::vector<fs::path> find_reports(const fs::path& folder) {
    std::error_code error;
    if (fs::exists(folder / "report.json", error)) return {folder};
    if (folder.filename() == "report.json" && fs::exists(folder, error)) {
        return {folder.parent_path()};
    }
    std::vector<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(folder, error)) {
        if (entry.path().filename() == "report.json") found.push_back(entry.path().parent_path());
    }
    if (found.empty()) {
        throw Error("no-report", "there is no report.json in or below this folder",
                    "run `rastile golden check` first, or name the folder that it wrote",
                    {folder.string()}, Failure::cannot_run);
    }
    std::ranges::sort(found);
    return found;
}

void remove_and_tidy(const fs::path& root, const fs::path& relative) {
    std::error_code kept;
    fs::path path = relative;
    while (!path.empty() && fs::remove(root / path, kept)) {
        path = path.parent_path();
        if (fs::is_symlink(root / path, kept)) return;
    }
}

void remove_report(const fs::path& folder) {
    Report earlier;
    try {
        earlier = read_report(folder);
    } catch (const Error&) {
        return;
    }
    // The index goes first, so that no report ever names a picture from another run.
    for (const char* file : {"report.json", "report.html", "junit.xml"}) {
        remove_and_tidy(folder, file);
    }
    for (const Result& result : earlier.results) {
        for (const Role role : all_roles) {
            if (has_image(result, role)) remove_and_tidy(folder, image_file(result.name, role));
        }
    }
}

void write_report(Report& report, const fs::path& folder) {
    std::ranges::sort(report.results, [](const Result& a, const Result& b) {
        return std::tie(a.status, a.name) < std::tie(b.status, b.name);
    });
    const std::string json = report_json(report);
    write_file(folder / "report.json", json);
    write_file(folder / "junit.xml", report_junit(report));
    write_report_page(report, json, folder);
}

Report merge_reports(std::span<const fs::path> folders, const fs::path& out) {
    std::vector<fs::path> sources;
    std::vector<Report> parts;
    for (const fs::path& folder : folders) {
        for (const fs::path& source : find_reports(folder)) {
            if (std::error_code absent; fs::equivalent(source, out, absent)) {
                throw Error("bad-argument", "the merged report would replace one of its parts",
                            "give --out a folder of its own", {out.string()}, Failure::cannot_run);
            }
            sources.push_back(source);
            parts.push_back(read_report(source));
        }
    }
    check_no_overlap(parts, sources);

    Report merged;
    std::vector<std::pair<fs::path, fs::path>> copies;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        for (const Result& result : parts[index].results) {
            merged.results.push_back(result);
            for (const Role role : all_roles) {
                if (!has_image(result, role)) continue;
                const std::string file = image_file(result.name, role);
                copies.emplace_back(sources[index] / file, out / file);
            }
        }
    }
    // A part that lacks a picture leaves the earlier report alone.
    for (const auto& copy : copies) (void)read_file(copy.first);
    remove_report(out);
    for (const auto& [from, to] : copies) write_file(to, read_file(from));
    add_absent_shards(parts, merged);
    write_report(merged, out);
    return merged;
}

}  // namespace rastile::golden
