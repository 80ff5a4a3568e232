#pragma once
#include <set>

#include "golden/old_files.hpp"

namespace rastile::golden {

/// Today's files, an old revision's, or a mixture of the two. Drawing mixtures shows which changed
/// file makes which difference.
class Version final : public FileSource {
public:
    /// Today's.
    Version() = default;
    /// All of the old ones, which must outlive it.
    explicit Version(const OldFiles& old) : old_(&old), is_mostly_old_(true) {}
    /// Today's, but for one file.
    [[nodiscard]] static Version reverting(const OldFiles& old, const Path& file);
    /// The same, with one more file taken from the other side.
    [[nodiscard]] Version except(const Path& file) const;

    /// Whether the file comes from the old side.
    [[nodiscard]] bool is_old(const Path& file) const;
    /// The keys of the files that were taken from the other side.
    [[nodiscard]] const std::set<Path>& exceptions() const { return exceptions_; }

    std::string read(const Path& file, const Limits& limits) const override {
        return side_of(file).read(file, limits);
    }
    std::string read_start(const Path& file, std::size_t count) const override {
        return side_of(file).read_start(file, count);
    }
    FileType type(const Path& path) const override { return side_of(path).type(path); }
    std::vector<Entry> list(const Path& folder) const override {
        return side_of(folder).list(folder);
    }
    std::string stamp(const Path& file) const override { return side_of(file).stamp(file); }

    friend bool operator==(const Version& a, const Version& b) {
        return a.old_ == b.old_ && a.is_mostly_old_ == b.is_mostly_old_ &&
               a.exceptions_ == b.exceptions_;
    }

private:
    [[nodiscard]] const FileSource& side_of(const Path& path) const;

    const OldFiles* old_ = nullptr;
    bool is_mostly_old_ = false;
    std::set<Path> exceptions_;
};

}  // namespace rastile::golden
