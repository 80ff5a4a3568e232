#pragma once
#include <rastile/runtime/game/assets.hpp>
#include <rastile/runtime/game/audio.hpp>
#include <rastile/runtime/game/game_options.hpp>
#include <rastile/runtime/game/random.hpp>
#include <rastile/runtime/game/saves.hpp>
#include <rastile/runtime/game/stage.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>

namespace rastile {

/// A stack of stages, and all that they share. It knows no window and no clock: `run_game` adds
/// those, and a test or a bot just calls `step`.
///
/// The same input and seed give the same frames everywhere, as long as stages take time from ticks,
/// chance from `random`, and what lasts between runs from `saves`.
class Game {
public:
    /// Throws `bad-argument`, `unsupported-simd` or `unwritable-file`; and `missing-file`,
    /// `bad-replay`, `wrong-game` or `newer-version` for a replay.
    explicit Game(const GameOptions& options, const RunOptions& run = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    // These three make `Next(game, arguments...)` at once. The stack changes between ticks, in the
    // order of the calls, so the stage that asks lives to the end of its `update`.

    /// Puts a stage on top of the others.
    template <class Next, class... Arguments>
    void push(Fade fade = {}, Arguments&&... arguments) {
        open<Next>(0, fade, std::forward<Arguments>(arguments)...);
    }
    /// Puts a stage in the place of the top one.
    template <class Next, class... Arguments>
    void replace(Fade fade = {}, Arguments&&... arguments) {
        open<Next>(1, fade, std::forward<Arguments>(arguments)...);
    }
    /// Puts a stage in the place of all.
    template <class Next, class... Arguments>
    void restart(Fade fade = {}, Arguments&&... arguments) {
        open<Next>(SIZE_MAX, fade, std::forward<Arguments>(arguments)...);
    }
    /// Removes the top stage. The game ends with its last one.
    void pop(Fade fade = {}) { change(1, fade, nullptr); }
    /// Ends the game once this tick's frame is drawn.
    void quit() noexcept;

    /// Null if there is none, or if it is not a `Kind`. A stage that is pushed gets there in the
    /// next step, or once its fade has darkened.
    template <class Kind = Stage>
    [[nodiscard]] Kind* top() const noexcept {
        return dynamic_cast<Kind*>(top_stage());
    }

    /// Of a frame, in pixels.
    [[nodiscard]] Size size() const noexcept;
    /// From the next frame on. Throws `bad-argument` unless each side is from 1 to 16384.
    void resize(Size size);
    /// The number of frames drawn so far.
    [[nodiscard]] std::int64_t ticks() const noexcept;

    /// Runs one tick and draws its frame; or gives false, because the game, its replay or its
    /// `frames` have ended. Throws `replay-diverged`, and whatever a stage throws.
    bool step();
    /// Writes the files that the `RunOptions` ask for. Call it once, at the end. Throws
    /// `unwritable-file`.
    void finish();

    // Of the last step, and valid until the next.
    [[nodiscard]] ConstImageView frame() const noexcept;
    [[nodiscard]] const FrameStats& stats() const noexcept;
    [[nodiscard]] std::span<const Rect> repainted() const noexcept;

    /// Brings every stage up to date with the assets that changed on disk. Gives what is broken
    /// now. A window does this a few times a second.
    Diagnostics reload();

    Input input;
    Audio audio;
    Assets assets;
    Saves saves;
    RandomSource random;

private:
    struct State;

    template <class Next, class... Arguments>
    void open(std::size_t removed, Fade fade, Arguments&&... arguments) {
        change(removed, fade, [&] {
            return std::make_unique<Next>(*this, std::forward<Arguments>(arguments)...);
        });
    }
    void change(std::size_t removed, Fade fade,
                const std::function<std::unique_ptr<Stage>()>& make);
    [[nodiscard]] Stage* top_stage() const noexcept;

    std::unique_ptr<State> state_;
};

}  // namespace rastile
