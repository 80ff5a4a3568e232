#pragma once
#include <cstdio>
#include <memory>

#include "game/replay.hpp"

namespace rastile {

/// Keeps a recording on disk while it is made, so that it outlasts a crash or a kill. After each
/// call the file is a whole replay, with all its input in `events`, and no checkpoints.
///
/// A failure to write is not reported here: the recording is written again when the run ends.
class Journal {
public:
    /// `replay` gives the seed, the window and the saves that were read so far.
    Journal(const std::filesystem::path& file, const std::string& game, const Replay& replay);

    /// Call it before the tick runs. `other_members` each come after a comma.
    void add_tick(const Input& input, const std::string& other_members);
    void add_save(const std::string& slot, const std::string& text);

private:
    struct Close {
        void operator()(std::FILE* file) const noexcept { (void)std::fclose(file); }
    };

    [[nodiscard]] std::string event(std::int64_t tick, const std::string& members);
    void append(std::string text);

    std::unique_ptr<std::FILE, Close> file_;
    InputTrack input_;
    EventTrack events_;
    std::int64_t frames_ = 0;
    bool has_events_ = false;
    long ending_length_ = 0;  ///< Of the text that closes the file, which the next write replaces.
};

}  // namespace rastile
