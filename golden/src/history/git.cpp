#include "history/git.hpp"

#include <fmt/core.h>

#include <array>
#include <sstream>

#include "core/file.hpp"
#include "core/spelling.hpp"
#include "golden/old_files.hpp"

namespace rastile::golden {
namespace {
namespace fs = std::filesystem;
using system::Subprocess;

struct GitAnswer {
    int status = 0;
    std::string text;

    [[nodiscard]] std::string first_line() const { return text.substr(0, text.find('\n')); }
};

std::vector<std::string> git_arguments(const fs::path& folder, std::vector<std::string> words) {
    words.insert(words.begin(), {"--no-optional-locks", "--literal-pathspecs", "-C",
                                 folder.empty() ? "." : folder.string()});
    return words;
}

GitAnswer ask_git(const fs::path& folder, std::vector<std::string> words,
                  Subprocess::Errors errors = Subprocess::Errors::discarded) {
    Subprocess git("git", git_arguments(folder, std::move(words)), errors);
    if (git.refusal()) return {-1, git.refusal().message()};
    GitAnswer answer;
    std::array<char, 1 << 14> buffer{};
    while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), git.output())) {
        answer.text.append(buffer.data(), count);
    }
    answer.status = git.finish();
    return answer;
}

/// For a question that has an answer in any sound repository.
std::istringstream demand_of_git(const fs::path& folder, const std::vector<std::string>& words) {
    const GitAnswer answer = ask_git(folder, words);
    if (answer.status == 0) return std::istringstream(answer.text);
    if (answer.status < 0) {
        throw Error("no-git", "cannot run git: " + answer.text,
                    "install git and put it on the path, or compare two folders", {},
                    Failure::cannot_run);
    }
    const std::string said = ask_git(folder, words, Subprocess::Errors::in_output).first_line();
    throw Error("no-repository", "git cannot read a repository here, and says: " + said,
                "run this in a git checkout, or commit the maps first; without git, `rastile diff "
                "OLD NEW` compares two folders",
                {folder.string()}, Failure::cannot_run);
}

}  // namespace

Repository::Repository(const fs::path& folder) {
    // Within a hook, git has named the repository, and takes any folder for its top.
    const fs::path start = system::environment("GIT_DIR").empty() ? folder : ".";
    std::istringstream lines = demand_of_git(
        start, {"rev-parse", "--show-toplevel", "--git-common-dir", "--is-shallow-repository"});
    std::array<std::string, 3> facts;
    for (std::string& fact : facts) std::getline(lines, fact);
    std::error_code ignored;
    top_ = fs::canonical(facts[0], ignored);
    git_folder_ = fs::absolute(start / facts[1], ignored);
    is_shallow_ = facts[2] == "true";
}

std::string Repository::find_tree(const std::string& revision) const {
    const auto resolve = [&](const std::vector<std::string>& words) {
        const GitAnswer answer = ask_git(top_, words);
        return answer.status == 0 ? answer.first_line() : "";
    };
    std::string found = revision.starts_with('-') ? "" : revision;
    if (const std::size_t dots = found.find("..."); dots != std::string::npos) {
        const std::string other = found.substr(dots + 3);
        found =
            resolve({"merge-base", "--", found.substr(0, dots), other.empty() ? "HEAD" : other});
    }
    if (!found.empty()) found = resolve({"rev-parse", "--quiet", "--verify", found + "^{tree}"});
    if (!found.empty()) return found;
    if (is_shallow_) {
        throw Error("shallow-clone",
                    "this is a shallow clone, and it lacks the revision " + in_quotes(revision),
                    "run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`",
                    {top_.string()}, Failure::cannot_run);
    }
    throw Error("unknown-revision", "the repository has no revision " + in_quotes(revision),
                "name a commit, branch or tag that `git log` knows, such as HEAD or origin/main; "
                "`git fetch` gets a remote's",
                {top_.string()}, Failure::cannot_run);
}

std::vector<Repository::Suspect> Repository::suspects(const std::string& tree) const {
    std::vector<Suspect> found;
    // Unlike `git diff`, this never refreshes the index.
    std::istringstream changes =
        demand_of_git(top_, {"diff-index", "--raw", "-z", "--no-abbrev", tree, "--"});
    for (std::string facts, path;
         std::getline(changes, facts, '\0') && std::getline(changes, path, '\0');) {
        std::string old_mode;
        std::string new_mode;
        std::string old_object;
        std::istringstream(facts) >> old_mode >> new_mode >> old_object;
        if (old_mode == ":120000") continue;
        found.push_back({path, old_mode == ":000000" ? "" : old_object, old_mode == ":160000"});
    }
    std::istringstream untracked =
        demand_of_git(top_, {"ls-files", "-z", "--others", "--exclude-standard"});
    for (std::string path; std::getline(untracked, path, '\0');) found.push_back({path});
    return found;
}

std::string Repository::read_object(const std::string& object, const Limits& limits,
                                    const Location& where) const {
    const std::lock_guard lock(mutex_);
    if (!objects_) {
        objects_.emplace("git", git_arguments(top_, {"cat-file", "--batch=%(objectsize)"}),
                         Subprocess::Errors::discarded);
    }
    std::array<char, 128> line{};
    const bool answered = !objects_->refusal() &&
                          std::fputs((object + '\n').c_str(), objects_->input()) >= 0 &&
                          std::fflush(objects_->input()) == 0 &&
                          std::fgets(line.data(), line.size(), objects_->output()) != nullptr;
    char* end = nullptr;
    const std::int64_t size = std::strtoll(line.data(), &end, 10);
    if (answered && *end == '\n' && size <= limits.expanded_bytes) {
        std::string bytes(size + 1, '\0');
        if (std::fread(bytes.data(), bytes.size(), 1, objects_->output()) == 1) {
            bytes.pop_back();
            return bytes;
        }
    }
    objects_.reset();
    if (*end == '\n' && size > limits.expanded_bytes) {
        throw Error(
            "limit-exceeded",
            fmt::format("the old file is larger than the limit of {} bytes", limits.expanded_bytes),
            "raise the limit with --max-bytes", where);
    }
    throw Error("unreadable-file", "the repository lacks the old version of this file",
                "fetch the revision, or run `git fsck`", where);
}

std::string Repository::read(const std::string& object, const Limits& limits,
                             const Location& where) const {
    std::string bytes = read_object(object, limits, where);
    if (!bytes.starts_with("version https://git-lfs")) return bytes;
    constexpr std::string_view label = "oid sha256:";
    const std::size_t at = bytes.find(label);
    const std::string id = at == std::string::npos ? "" : bytes.substr(at + label.size(), 64);
    if (id.size() == 64 && id.find_first_not_of("0123456789abcdef") == std::string::npos) {
        const fs::path stored =
            git_folder_ / "lfs/objects" / id.substr(0, 2) / id.substr(2, 2) / id;
        if (std::error_code absent; fs::exists(stored, absent)) return read_file(stored, limits);
    }
    throw Error("lfs-pointer",
                "the old version is a Git LFS pointer, and its content has not been fetched",
                "run `git lfs fetch origin REV`, with the revision that is compared", where);
}

std::string last_commit_of(const fs::path& file) {
    const GitAnswer answer = ask_git(
        file.parent_path(), {"rev-list", "--max-count=1", "HEAD", "--", file.filename().string()});
    return answer.status == 0 ? answer.first_line() : "";
}

std::string diff_lines(const std::string& before, const std::string& after) {
    const GitAnswer answer = ask_git(".", {"diff", "--no-index", "--no-ext-diff", "--no-textconv",
                                           "--no-color", "--", before, after});
    const std::size_t start = answer.text.find("\n@@");
    return start == std::string::npos ? "" : answer.text.substr(start + 1);
}

}  // namespace rastile::golden
