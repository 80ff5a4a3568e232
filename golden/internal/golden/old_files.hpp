#pragma once
#include <memory>
#include <optional>

#include "core/file_source.hpp"

namespace rastile::golden {

/// An earlier version of the files on the disk, under the paths that they have today.
class OldFiles : public FileSource {
public:
    /// Whether the file has other bytes today, or is on one side only.
    [[nodiscard]] bool differs(const Path& file) const;
    /// The only files that can differ, as keys; or nothing, if any can.
    [[nodiscard]] virtual std::optional<std::vector<Path>> suspects() const = 0;

    /// An absolute path that is the same for every way to spell the file.
    [[nodiscard]] Path key(const Path& file) const;

private:
    [[nodiscard]] virtual bool is_suspect(const Path& key) const = 0;

    mutable std::mutex mutex_;
    mutable std::map<Path::string_type, Path> keys_;
    mutable std::map<Path::string_type, bool> differences_;
};

/// A revision of the git repository that holds `folder`. It runs the user's `git`, and changes
/// nothing in the repository. Throws `no-git`, `no-repository`, `unknown-revision` or
/// `shallow-clone`. Reading a file can also throw `lfs-pointer`.
[[nodiscard]] std::unique_ptr<OldFiles> open_revision(const std::filesystem::path& folder,
                                                      const std::string& revision);

/// The latest commit that changed `file`. Empty if there is none, or no repository.
[[nodiscard]] std::string last_commit_of(const std::filesystem::path& file);

/// The folder `before` as the earlier version of `after`. Paths that lead out of one lead out of
/// the other in the same way.
[[nodiscard]] std::unique_ptr<OldFiles> open_old_folder(const std::filesystem::path& before,
                                                        const std::filesystem::path& after);

/// Git's own diff of two files' lines, without its heading. Empty if git cannot make one.
[[nodiscard]] std::string diff_lines(const std::string& before, const std::string& after);

}  // namespace rastile::golden
