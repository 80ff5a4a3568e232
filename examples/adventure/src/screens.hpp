#pragma once
#include "look.hpp"
#include "menus.hpp"
#include "progress.hpp"

namespace rainbell {

[[nodiscard]] GameOptions game_options();
void open_pause_screen(Game& game);

/// The village, with a camera that drifts over it.
class Postcard : public Stage {
public:
    explicit Postcard(Game& owner);
    void update() override;

protected:
    Level village_;
    std::vector<std::pair<ActorId, Vec2>> villagers_;  ///< Each with its place.

private:
    CameraId camera_;
};

class Title : public Postcard {
public:
    explicit Title(Game& owner);
    void entered() override;
    void update() override;

private:
    std::optional<Progress> saved_;
    std::vector<TextId> choices_;
    std::size_t chosen_ = 0;
};

class Ending : public Postcard {
public:
    Ending(Game& owner, const Progress& progress);
    void entered() override;
    void update() override;

private:
    ActorId rain_;
    bool may_leave_ = false;
};

/// Pages of text, typed out over the stage beneath.
class Dialogue : public Stage {
public:
    /// `top` is the y of its box. `item` is the tag of a picture to show beside the text.
    Dialogue(Game& owner, int top, const std::string& speaker, std::vector<std::string> pages,
             const std::string& item = {});
    void update() override;

private:
    std::vector<std::string> pages_;
    std::size_t page_ = 0;
    std::size_t letters_ = 0;
    TextId text_;
    ActorId more_;
};

}  // namespace rainbell
