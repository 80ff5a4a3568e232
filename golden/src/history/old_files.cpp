#include "golden/old_files.hpp"

#include "core/attempt.hpp"

namespace rastile::golden {
namespace {
namespace fs = std::filesystem;

class OldFolder final : public OldFiles {
public:
    OldFolder(const Path& before, const Path& after) : before_(key(before)), after_(key(after)) {}

    std::string read(const Path& file, const Limits& limits) const override {
        return disk_.read(twin(file), limits);
    }
    std::string read_start(const Path& file, std::size_t count) const override {
        return disk_.read_start(twin(file), count);
    }
    FileType type(const Path& path) const override { return disk_.type(twin(path)); }
    std::vector<Entry> list(const Path& folder) const override { return disk_.list(twin(folder)); }
    std::string stamp(const Path& file) const override { return disk_.stamp(twin(file)); }
    std::optional<std::vector<Path>> suspects() const override { return {}; }

private:
    bool is_suspect(const Path& file) const override { return twin(file) != file; }

    /// A file outside both folders that has no twin, as one named by an absolute path, is shared.
    Path twin(const Path& path) const {
        const Path way = key(path).lexically_relative(after_);
        const Path found = (before_ / way).lexically_normal();
        const bool is_shared = way.empty() || (*way.begin() == ".." && !disk_.exists(found));
        return is_shared ? key(path) : found;
    }

    const FileSource& disk_ = source_or_disk(nullptr);
    Path before_;
    Path after_;
};

}  // namespace

fs::path OldFiles::key(const Path& file) const {
    const std::lock_guard lock(mutex_);
    const auto [known, is_new] = keys_.try_emplace(file.native());
    if (is_new) {
        std::error_code error;
        const Path whole = fs::absolute(file.empty() ? "." : file, error);
        Path real = fs::weakly_canonical(whole, error);
        if (error) real = whole.lexically_normal();
        known->second = real.has_filename() ? real : real.parent_path();
    }
    return known->second;
}

bool OldFiles::differs(const Path& file) const {
    const Path whole = key(file);
    if (!is_suspect(whole)) return false;
    {
        const std::lock_guard lock(mutex_);
        const auto known = differences_.find(whole.native());
        if (known != differences_.end()) return known->second;
    }
    const FileSource& disk = source_or_disk(nullptr);
    bool same = !is_file(whole) && !disk.is_file(whole);
    if (Diagnostics unreadable; is_file(whole) && disk.is_file(whole)) {
        attempt(unreadable, [&] { same = read(whole, {}) == disk.read(whole, {}); });
    }
    const std::lock_guard lock(mutex_);
    return differences_[whole.native()] = !same;
}

std::unique_ptr<OldFiles> open_old_folder(const fs::path& before, const fs::path& after) {
    return std::make_unique<OldFolder>(before, after);
}

}  // namespace rastile::golden
