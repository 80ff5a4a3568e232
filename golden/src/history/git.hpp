#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/limits.hpp>

#include <mutex>
#include <optional>

#include "core/system.hpp"

namespace rastile::golden {

/// A git repository with a working tree. It is only ever read. Any thread may use it.
class Repository {
public:
    /// A file that may differ from a revision.
    struct Suspect {
        std::string path;        ///< From the top folder.
        std::string old_object;  ///< Empty if the revision lacks it.
        bool is_submodule = false;
    };

    /// The one that holds `folder`. Throws `no-git` or `no-repository`.
    explicit Repository(const std::filesystem::path& folder);

    [[nodiscard]] const std::filesystem::path& top() const { return top_; }
    /// The id of a revision's tree. `A...B` stands for where the two branched. Throws
    /// `unknown-revision` or `shallow-clone`.
    [[nodiscard]] std::string find_tree(const std::string& revision) const;
    /// What is tracked and not known to be as in the tree, and all that is neither tracked nor
    /// ignored. Symbolic links are left out.
    [[nodiscard]] std::vector<Suspect> suspects(const std::string& tree) const;
    /// The bytes of a file, with an LFS pointer resolved. Errors are reported at `where`.
    [[nodiscard]] std::string read(const std::string& object, const Limits& limits,
                                   const Location& where) const;

private:
    [[nodiscard]] std::string read_object(const std::string& object, const Limits& limits,
                                          const Location& where) const;

    std::filesystem::path top_;
    std::filesystem::path git_folder_;
    bool is_shallow_ = false;
    mutable std::mutex mutex_;
    mutable std::optional<system::Subprocess> objects_;
};

}  // namespace rastile::golden
