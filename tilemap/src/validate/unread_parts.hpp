#pragma once
#include <rastile/tilemap/map.hpp>

#include <set>
#include <string>

namespace rastile::validation {

/// Which maps an error has left with a part unread. To call something in one of those absent or
/// unused would be a false alarm.
class UnreadParts {
public:
    explicit UnreadParts(const Diagnostics& diagnostics);

    [[nodiscard]] bool has_every_object(const Map& map) const {
        return !lack_objects_.contains(map.file.string());
    }
    [[nodiscard]] bool has_every_tile(const Map& map) const {
        return has_every_object(map) && !lack_tiles_.contains(map.file.string());
    }
    /// Of an LDtk project, whose levels can each be in a file of their own.
    [[nodiscard]] bool has_every_level() const noexcept {
        return lack_objects_.empty() && !lacks_level_;
    }

private:
    std::set<std::string> lack_objects_;
    std::set<std::string> lack_tiles_;
    bool lacks_level_ = false;
};

}  // namespace rastile::validation
