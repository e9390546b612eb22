// Plays the engine's part: the player is out of range, then behind a wall, then in view, and then destroyed.
#include "WaryWorld.h"

#include <string>

int main() {
    UWorld Level;
    AActor Guard{{0, 0, 90}};
    AActor Player{{3100, 0, 90}};
    FWaryWorld Wary(&Level, "{wary: 1, profiles: {guard: {senses: {eyes: {type: sight, range: 30}}}}}");
    std::string Story;
    Wary.OnStageChanged = [&](AActor *, AActor *Target, int32 Stage) {
        Story += std::to_string(wary_world_steps(Wary.World)) + (Target == &Player ? " player " : " nobody ");
        Story += std::string(wary_stage_name(Stage)) + "; ";
    };
    Wary.Add(&Guard, "guards", "guard");
    Wary.Add(&Player, "thieves", nullptr);
    RecordWary(Wary, "game.waryrec");

    Wary.Tick(0.02F);
    Player.Location.X = 2900;
    Level.WallAt = 500;
    Wary.Tick(0.02F);
    Level.WallAt = 5000;
    Wary.Tick(0.02F);
    Player.bDestroyed = true;
    Wary.Tick(0.02F);

    if (Story != "3 player aware; 4 nobody unaware; " || fabs(Level.LastStartHeight - 160) > 0.01) {
        std::printf("FAILED: the Unreal class gave: %sfrom an eye at %g cm\n", Story.c_str(), Level.LastStartHeight);
        return 1;
    }
    std::puts("The Unreal class works against stand-ins");
    return 0;
}
