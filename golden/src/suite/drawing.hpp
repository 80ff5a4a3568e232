#pragma once
#include <list>

#include "history/version.hpp"
#include "report/evidence.hpp"
#include "suite/case.hpp"

namespace rastile::golden {

/// Keeps the versions of the LDtk project that was read last, so that its levels, which are checked
/// one after another, do not each read it again. Any thread may use it.
class Projects {
public:
    /// All the levels of the case's input. Throws as `load_world` does.
    [[nodiscard]] std::shared_ptr<const World> of(const Case& one, const Version& version);

private:
    struct Entry {
        std::filesystem::path::string_type file;
        const CaseSettings* glob = nullptr;  ///< Null for the cases that are written out.
        Version version;
        std::mutex loading;
        std::shared_ptr<const World> world;
        std::optional<Error> failure;
    };

    std::mutex mutex_;
    std::list<std::shared_ptr<Entry>> recent_;  ///< The latest first.
};

/// What cases are drawn with.
struct Studio {
    RenderOptions render;
    Projects& projects;
};

/// A case's input, ready to be drawn.
class Drawing : public Drawn {
public:
    /// Throws as `MapPicture` does.
    Drawing(const Case& one, const Version& version, const Studio& studio,
            Diagnostics* warnings = nullptr);
    Drawing(const Drawing&) = delete;
    Drawing& operator=(const Drawing&) = delete;

    [[nodiscard]] MapPicture& source() { return source_; }
    /// A scene's last frame, or a map's first.
    [[nodiscard]] int default_frame() const { return std::max(source_.frames() - 1, 0); }

private:
    MapPicture source_;
};

/// Where a version has the case's input.
[[nodiscard]] std::filesystem::path input_in(const Case& one, const Version& version);

/// The case's level among a project's, by its name or else by its iid. Null if there is none.
[[nodiscard]] const Map* find_level(const Case& one, const World& project);

}  // namespace rastile::golden
