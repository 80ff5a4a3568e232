#include "history/version.hpp"

namespace rastile::golden {

Version Version::reverting(const OldFiles& old, const Path& file) {
    Version today(old);
    today.is_mostly_old_ = false;
    return today.except(file);
}

Version Version::except(const Path& file) const {
    Version mixed = *this;
    mixed.exceptions_.insert(old_->key(file));
    return mixed;
}

bool Version::is_old(const Path& file) const {
    return old_ != nullptr && is_mostly_old_ != exceptions_.contains(old_->key(file));
}

const FileSource& Version::side_of(const Path& path) const {
    const FileSource& disk = source_or_disk(nullptr);
    if (old_ == nullptr) return disk;
    const FileSource& own = is_old(path) ? *old_ : disk;
    if (exceptions_.empty() || exceptions_.contains(old_->key(path)) || own.exists(path))
        return own;
    // A file from one side can name another that only its side has.
    return &own == &disk ? *old_ : disk;
}

}  // namespace rastile::golden
