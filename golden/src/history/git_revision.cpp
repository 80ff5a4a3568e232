#include <algorithm>
#include <deque>

#include "golden/old_files.hpp"
#include "history/git.hpp"

namespace rastile::golden {
namespace {

/// The disk, with what has changed since the revision put back. So an unchanged file costs no more
/// than it does today and shares its decoded image, and ignored files are there too.
class GitRevision final : public OldFiles {
public:
    GitRevision(const Path& folder, const std::string& revision) { add(folder, revision); }

    std::string read(const Path& file, const Limits& limits) const override {
        const OldFile* old = find(file);
        if (old == nullptr) return disk_.read(file, limits);
        if (old->object.empty()) {
            throw Error("missing-file", "the old revision has no such file", "commit it",
                        {file.string()}, Failure::cannot_run);
        }
        return old->repository->read(old->object, limits, {file.string()});
    }

    std::string read_start(const Path& file, std::size_t count) const override {
        return find(file) == nullptr ? disk_.read_start(file, count)
                                     : FileSource::read_start(file, count);
    }

    FileType type(const Path& path) const override {
        if (entries_.contains(key(path))) return FileType::folder;
        const OldFile* old = find(path);
        if (old == nullptr) return disk_.type(path);
        return old->object.empty() ? FileType::missing : FileType::file;
    }

    std::vector<Entry> list(const Path& folder) const override {
        const Path whole = key(folder);
        const auto known = entries_.find(whole);
        std::vector<Entry> entries;
        if (known == entries_.end() || disk_.type(whole) == FileType::folder)
            entries = disk_.list(folder);
        std::erase_if(entries, [&](const Entry& entry) {
            return files_.contains(whole / entry.name) ||
                   (known != entries_.end() && known->second.contains(entry.name));
        });
        if (known == entries_.end()) return entries;
        for (const auto& [name, kind] : known->second) entries.push_back({name, kind});
        return entries;
    }

    std::string stamp(const Path& file) const override {
        const OldFile* old = find(file);
        if (old == nullptr) return disk_.stamp(file);
        return old->object.empty() ? "" : old->object + ' ' + key(file).string();
    }

    std::optional<std::vector<Path>> suspects() const override {
        std::vector<Path> paths;
        paths.reserve(files_.size());
        for (const auto& [path, old] : files_) paths.push_back(path);
        return paths;
    }

private:
    struct OldFile {
        const Repository* repository;
        std::string object;  ///< Empty if the revision lacks the file.
    };

    bool is_suspect(const Path& file) const override { return files_.contains(file); }

    const OldFile* find(const Path& file) const {
        const auto found = files_.find(key(file));
        return found == files_.end() ? nullptr : &found->second;
    }

    void add(const Path& folder, const std::string& revision) {
        const Repository& repository = repositories_.emplace_back(folder);
        for (const auto& suspect : repository.suspects(repository.find_tree(revision))) {
            const Path file = (repository.top() / suspect.path).make_preferred();
            if (suspect.is_submodule) {
                if (disk_.exists(file / ".git")) add(file, suspect.old_object);
                continue;
            }
            if (disk_.type(file) == FileType::folder && suspect.old_object.empty()) continue;
            files_.try_emplace(file, OldFile{&repository, suspect.old_object});
            if (suspect.old_object.empty()) continue;
            for (Path path = file; path != repository.top(); path = path.parent_path()) {
                entries_[path.parent_path()][path.filename()] =
                    path == file ? FileType::file : FileType::folder;
            }
        }
    }

    const FileSource& disk_ = source_or_disk(nullptr);
    std::deque<Repository> repositories_;  ///< With the submodules that have changed.
    std::map<Path, OldFile> files_;
    /// By folder, the names that lead to an old file. The disk may have lost them.
    std::map<Path, std::map<Path, FileType>> entries_;
};

}  // namespace

std::unique_ptr<OldFiles> open_revision(const std::filesystem::path& folder,
                                        const std::string& revision) {
    return std::make_unique<GitRevision>(folder, revision);
}

}  // namespace rastile::golden
