#pragma once
#include <rastile/rastile.hpp>

/// The pause screen and the options screen, which the platformer and the adventure share.
namespace menus {
using namespace rastile;

struct Look {
    Border border;  ///< Of the game's `panel.png`.
    Color text;
    Color chosen;
    std::string confirm;  ///< The action that picks a row, as Enter always does.
};

/// Applies the options that were saved.
void load_options(Game& game, const GameOptions& options);

/// Whether the player pressed Escape or `menu`.
[[nodiscard]] bool wants_menu(const Input& input);

/// Rows of text on a panel, chosen by up and down, or by a touch.
class Menu : public Stage {
public:
    Menu(Game& owner, Look look, const std::string& heading, int rows);

protected:
    /// Moves the choice. Returns whether the chosen row was picked.
    bool choose();
    void show(int row, std::string words);

    Look look_;
    int chosen_ = 0;

private:
    Rect area_;
    std::vector<TextId> rows_;
};

class Pause final : public Menu {
public:
    /// `leave` goes to the title.
    Pause(Game& owner, Look look, std::vector<Action> actions, std::function<void(Game&)> leave);

    void entered() override;
    void update() override;

private:
    std::vector<Action> actions_;
    std::function<void(Game&)> leave_;
    std::string name_;
};

/// The player's name, volumes, the window, and a key and a button for each action.
class Options final : public Menu {
public:
    Options(Game& owner, Look look, std::vector<Action> actions);

    void update() override;

private:
    void change(int step, bool picked);
    void rebind(Control control);
    void show_all();
    void save();

    std::vector<Action> actions_;
    std::string name_;
    bool rebinding_ = false;
    std::string rebound_;  ///< The action whose new control is still held.
};

}  // namespace menus
