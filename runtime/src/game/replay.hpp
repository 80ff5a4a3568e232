#pragma once
#include <rastile/runtime/game/input.hpp>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/json.hpp"
#include "game/event_track.hpp"

namespace rastile {

/// The numbers of every tick's input, as their changes: each action's strength, who has a
/// controller, the mouse's coordinates and the control that went down.
class InputTrack {
public:
    /// Empty, for the actions of `input`.
    explicit InputTrack(const Input& input);

    /// Call one of these two for each tick in turn. Without `everything`, what the game has not
    /// asked for is left out.
    void record(std::int64_t tick, const Input& input, bool everything);
    void play(std::int64_t tick, Input& input);

    void read(Json channels);
    [[nodiscard]] std::string to_json() const;
    /// The same for the `input` of one event: the values that changed in a tick. Empty for none.
    void read_changes(std::int64_t tick, Json values);
    [[nodiscard]] std::string changes_json(std::int64_t tick) const;

private:
    struct Change {
        std::int64_t tick = 0;
        int value = 0;
    };
    /// It is 0 until its first change.
    struct Channel {
        std::string name;
        int highest = 0;
        std::vector<Change> changes;
        std::size_t played = 0;

        void record(std::int64_t tick, int value);
        int play(std::int64_t tick);
    };

    [[nodiscard]] Channel& channel_for(Json member);

    /// The actions; each player's controller and actions; and then the three others.
    std::vector<Channel> channels_;
};

/// What the frames were. Each second has one full hash of all its frames, and each frame has 12
/// bits of its own, which is enough to say where a difference began.
class Checkpoints {
public:
    void add(std::uint64_t hash);
    /// Adds the next frame. If `recorded` disagrees, throws `replay-diverged`.
    void add_and_check(std::uint64_t hash, const Checkpoints& recorded, const std::string& file);

    [[nodiscard]] bool empty() const noexcept { return frames_ == 0; }
    void read(Json list, std::int64_t frames);
    [[nodiscard]] std::string to_json() const;

private:
    std::int64_t frames_ = 0;
    std::uint64_t second_ = 0;  ///< The hash of the second that is under way.
    std::vector<std::string> lines_;
};

struct Replay {
    InputTrack input;
    std::uint32_t seed = 0;
    std::int64_t frames = 0;
    std::map<std::string, std::string> saves;  ///< The text of each slot that the game read.
    Checkpoints checkpoints;
    WindowMode window;  ///< Before the first stage is made.
    EventTrack events;
    std::vector<std::string> recorded_events;  ///< As JSON.
};

/// Throws as `read_file` and `StoredFormat::parse` do.
[[nodiscard]] Replay load_replay(const std::filesystem::path& file, const std::string& game,
                                 const Input& input);
void save_replay(const std::filesystem::path& file, const std::string& game, const Replay& replay);

/// The start of a replay's text, up to its `frames`.
[[nodiscard]] std::string replay_opening(const std::string& game, const Replay& replay);

[[noreturn]] void fail_diverged(const std::string& file, std::int64_t frame,
                                const std::string& how);

}  // namespace rastile
