#include "report/folder.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <tuple>

#include "core/file.hpp"
#include "core/file_source.hpp"
#include "names.hpp"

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

void add_causes(const Report& part, Report& merged) {
    if (merged.against.empty()) merged.against = part.against;
    merged.from_diff = merged.from_diff || part.from_diff;
    for (const Cause& cause : part.causes) {
        const auto known = std::ranges::find(merged.causes, cause.file, &Cause::file);
        if (known == merged.causes.end()) {
            merged.causes.push_back(cause);
            continue;
        }
        known->cases.insert(known->cases.end(), cause.cases.begin(), cause.cases.end());
        if (known->accept.empty()) known->accept = cause.accept;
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
    constexpr std::array names{"expected", "actual", "diff", "view"};
    return names[static_cast<std::size_t>(role)];
}

bool has_image(const Result& result, Role role) noexcept {
    const auto [expected, actual, diff, view] = result.images;
    return std::array{expected, actual, diff, view}[static_cast<std::size_t>(role)];
}

std::string image_file(std::string_view name, Role role) {
    return fmt::format("images/{}.{}.{}", portable_name(name, std::size(".expected.png") - 1),
                       to_string(role), role == Role::view ? "js" : "png");
}

void sort_causes(std::vector<Cause>& causes) {
    for (Cause& cause : causes) std::ranges::sort(cause.cases);
    std::ranges::sort(causes, [](const Cause& a, const Cause& b) {
        return a.cases.size() != b.cases.size() ? a.cases.size() > b.cases.size() : a.file < b.file;
    });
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

void copy_in_pieces(const fs::path& from, const fs::path& to) {
    std::ifstream input(from, std::ios::binary);
    OutputFile output(to);
    for (std::string piece(1 << 16, '\0'); input;) {
        input.read(piece.data(), std::ssize(piece));
        output.write({piece.data(), static_cast<std::size_t>(input.gcount())});
    }
    if (!input.eof()) {
        throw Error("unreadable-file", "cannot read the file", "run the check again",
                    {from.string()}, Failure::cannot_run);
    }
    output.commit();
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
        if (a.passed() != b.passed()) return b.passed();
        return std::tie(a.status, a.name) < std::tie(b.status, b.name);
    });
    OutputFile json(folder / "report.json");
    write_report_json(report, Regions::listed, [&](std::string_view text) { json.write(text); });
    json.commit();
    write_file(folder / "junit.xml", report_junit(report));
    write_report_page(report, folder);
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
        add_causes(parts[index], merged);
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
    for (const auto& copy : copies) (void)source_or_disk(nullptr).read_start(copy.first, 1);
    remove_report(out);
    for (const auto& [from, to] : copies) copy_in_pieces(from, to);
    add_absent_shards(parts, merged);
    sort_causes(merged.causes);
    write_report(merged, out);
    return merged;
}

}  // namespace rastile::golden
