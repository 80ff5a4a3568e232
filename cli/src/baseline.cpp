#include "baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/file.hpp"
#include "core/json.hpp"
#include "json_text.hpp"

namespace rastile::cli {
namespace {
namespace fs = std::filesystem;

constexpr int baseline_version = 1;

/// Of a path only the last part counts, since a save or another working folder can respell it.
std::string quoted_names(std::string_view message) {
    std::string names;
    for (std::size_t open = message.find('"'); open != message.npos;) {
        const std::size_t close = message.find('"', open + 1);
        if (close == message.npos) break;
        const std::string_view name = message.substr(open + 1, close - open - 1);
        names.append(names.empty() ? "" : ", ").append(name.substr(name.find_last_of("/\\") + 1));
        open = message.find('"', close + 1);
    }
    return names;
}

KnownProblems read_problems(Json root) {
    if (const int version = root["version"].as_int(1); version > baseline_version) {
        root["version"].fail(
            "unsupported-version",
            fmt::format("the baseline has version {}, and this rastile reads up to {}", version,
                        baseline_version),
            "use a newer rastile");
    }
    root.allow_keys({"$schema", "version", "files"});
    KnownProblems problems;
    for (const Json file : root["files"].require(JsonKind::object).members()) {
        for (const Json entry : file.items()) {
            entry.allow_keys({"code", "names", "context", "count"});
            int& count = problems[{std::string(file.key()), std::string(entry["code"].as_string()),
                                   std::string(entry["names"].string_or()),
                                   std::string(entry["context"].string_or())}];
            // A merge can leave an entry twice.
            count = std::max(count, entry["count"].int_or(1, 1));
        }
    }
    return problems;
}

/// One entry a line, in order, with no totals: so branches that mend different things merge.
std::string baseline_text(const KnownProblems& problems) {
    std::string text = fmt::format("{{\n  \"version\": {},\n  \"files\": {{", baseline_version);
    const std::string* file = nullptr;
    for (const auto& [problem, count] : problems) {
        if (file != nullptr && *file == problem.file) {
            text += ",\n";
        } else {
            text += fmt::format("{}\n    {}: [\n", file != nullptr ? "\n    ]," : "",
                                json_text(problem.file));
        }
        file = &problem.file;
        text += "      {\"code\": " + json_text(problem.code);
        if (!problem.names.empty()) text += ", \"names\": " + json_text(problem.names);
        if (!problem.context.empty()) text += ", \"context\": " + json_text(problem.context);
        text += count > 1 ? fmt::format(", \"count\": {}}}", count) : "}";
    }
    return text + (file != nullptr ? "\n    ]" : "") + "\n  }\n}\n";
}

/// With links to folders resolved, so that every way to a file gives one name.
fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path full = fs::absolute(path.empty() ? "." : path, error).lexically_normal();
    if (fs::is_directory(full, error)) return fs::weakly_canonical(full, error);
    return fs::weakly_canonical(full.parent_path(), error) / full.filename();
}

/// Which files a run has looked at. All are relative to the baseline's folder.
class Coverage {
public:
    Coverage(std::vector<std::string> paths, std::span<const KnownProblem> found)
        : paths_(paths.begin(), paths.end()) {
        for (const KnownProblem& problem : found) paths_.insert(problem.file);
    }

    [[nodiscard]] bool has(const std::string& file) const {
        fs::path path = file;
        for (; path.has_relative_path() && path.filename() != ".."; path = path.parent_path()) {
            if (paths_.contains(path.generic_string())) return true;
        }
        // What is left is the folder that the path climbs to, which those above it hold too.
        for (int up = 0; up < 32 && path.is_relative(); ++up, path /= "..") {
            if (paths_.contains(path.empty() ? "." : path.generic_string())) return true;
        }
        return false;
    }

private:
    std::set<std::string> paths_;
};

}  // namespace

Baseline::Baseline(fs::path file, bool will_update)
    : file_(std::move(file)), folder_(real_path(file_).parent_path()) {
    try {
        problems_ = read_problems(JsonDocument(file_).root());
    } catch (const Error& error) {
        const std::string& code = error.code();
        const bool is_json = lower_case(file_.extension().string()) == ".json";
        if (will_update && (code == "missing-file" || code == "empty-file" ||
                            (code == "merge-conflict" && is_json)))
            return;
        Diagnostics found = error.diagnostics();
        if (code == "missing-file")
            found[0].remedy = "check the path, or make it with --update-baseline";
        throw Error(std::move(found), Failure::cannot_run);
    }
}

std::string Baseline::relative(const fs::path& file) const {
    return to_valid_utf8(real_path(file).lexically_proximate(folder_).generic_string());
}

std::vector<KnownProblem> Baseline::problems_of(const Validation& result) const {
    std::vector<KnownProblem> problems;
    const std::string* latest = nullptr;
    for (const Diagnostic& one : result.diagnostics) {
        const bool same_file = latest != nullptr && *latest == one.where.file;
        problems.push_back({same_file ? problems.back().file : relative(one.where.file), one.code,
                            quoted_names(one.message), one.where.context});
        latest = &one.where.file;
    }
    return problems;
}

BaselineOutcome Baseline::filter(Validation& result, std::span<const fs::path> checked) const {
    const std::vector<KnownProblem> found = problems_of(result);
    KnownProblems left = problems_;
    std::vector<bool> is_known(found.size());
    const auto take = [&](const KnownProblem& problem) {
        const auto entry = left.find(problem);
        if (entry == left.end()) return false;
        if (--entry->second == 0) left.erase(entry);
        return true;
    };
    for (std::size_t i = 0; i < found.size(); ++i) is_known[i] = take(found[i]);
    // Saving a very old map gives its objects the ids that they lacked.
    for (std::size_t i = 0; i < found.size(); ++i) {
        const std::string& context = found[i].context;
        const std::size_t at = context.find(", object ");
        if (is_known[i] || at == context.npos) continue;
        KnownProblem older = found[i];
        const std::size_t end =
            std::min(context.find_first_not_of("0123456789", at + 9), context.size());
        older.context = context.substr(0, at + 8) + context.substr(end);
        is_known[i] =
            take(older) || take({older.file, older.code, older.names, context.substr(0, at)});
    }

    BaselineOutcome outcome;
    std::vector<std::size_t> places(found.size());
    Diagnostics fresh;
    for (std::size_t i = 0; i < found.size(); ++i) {
        places[i] = fresh.size();
        if (!is_known[i]) fresh.push_back(std::move(result.diagnostics[i]));
    }
    outcome.known = static_cast<int>(found.size() - fresh.size());
    result.diagnostics = std::move(fresh);
    for (FaultyInput& input : result.faulty) {
        std::erase_if(input.diagnostics, [&](std::size_t i) { return is_known[i]; });
        for (std::size_t& index : input.diagnostics) index = places[index];
    }
    const Coverage coverage(relative_paths(checked), found);
    const fs::path back = folder_.lexically_proximate(real_path("."));
    for (const auto& [problem, count] : left) {
        if (!result.complete || !coverage.has(problem.file)) continue;
        const std::string file = (back / problem.file).lexically_normal().string();
        outcome.mended[{file, problem.code, problem.names, problem.context}] = count;
    }
    return outcome;
}

void Baseline::update(const Validation& result, std::span<const fs::path> checked) {
    const std::vector<KnownProblem> found = problems_of(result);
    const Coverage coverage(relative_paths(checked), found);
    std::erase_if(problems_, [&](const auto& entry) { return coverage.has(entry.first.file); });
    for (const KnownProblem& problem : found) ++problems_[problem];
    write_file(file_, baseline_text(problems_));
}

std::vector<std::string> Baseline::relative_paths(std::span<const fs::path> paths) const {
    std::vector<std::string> all;
    for (const fs::path& path : paths) all.push_back(relative(path));
    return all;
}

}  // namespace rastile::cli
