// A game with the recorder on its character. It has no movement of its own, so it acts out a recording from standard input.
// Its level is that of `LEVEL` in tests/system/recorder.rs, built from each kind of component.
#include <cstdarg>
#include <iostream>

#include "SweepLabRecorder.h"

FString FString::Printf(const char* format, ...) {
  va_list given, again;
  va_start(given, format);
  va_copy(again, given);
  FString result;
  result.text.resize(std::vsnprintf(nullptr, 0, format, given));
  std::vsnprintf(result.text.data(), result.text.size() + 1, format, again);
  va_end(again);
  va_end(given);
  return result;
}

template <class T = UStaticMeshComponent>
T* Place(const char* name, UBodySetup* body, FTransform placement) {
  T* component = new T;
  component->name = name;
  component->body = body;
  component->placement = placement;
  TheWorld->components.Add(component);
  return component;
}

void BuildLevel() {
  UBodySetup* cube = new UBodySetup{{{{{}, 100, 100, 100}}, {}, {}, {}}};
  Place<UPrimitiveComponent>("Landscape", nullptr, {});
  Place("Step", cube, {{0, 30, 0}, {400, 0, 15}, {2, 6, 0.3}});
  Place("Ball", new UBodySetup{{{}, {{{{0, 0, -30}, {}}, 40}}, {}, {}}}, {{}, {900, 0, 0}, {2, 2, 2}});
  Place("Post", new UBodySetup{{{}, {}, {{{}, 20, 100}}, {}}}, {{}, {1200, 30, 70}});
  const TArray<FVector> wedge = {{0, -3, 0}, {0, 3, 0}, {2, -3, 0}, {2, 3, 0}, {2, -3, 0.5}, {2, 3, 0.5}};
  Place("Ramp", new UBodySetup{{{}, {}, {}, {{{{1, 0, 0}, {}}, wedge}}}}, {{}, {1400, 0, 0}, {100, 100, 100}})->slope = {WalkableSlope_Increase, 60};
  const TArray<FVector> corners = {{0, -400, 0}, {0, 400, 0}, {300, 0, 40}};
  Place("Rock", new UBodySetup{{}, CTF_UseComplexAsSimple}, {{}, {2000, 0, 0}})->mesh = new UStaticMesh{{corners, {{0, 1, 2}}}};
  auto* kerbs = Place<UInstancedStaticMeshComponent>("Kerbs", cube, {});
  kerbs->instances = {{{}, {2800, 0, 10}, {1, 8, 0.2}}, {{}, {90000, 0, 0}}};
  kerbs->CanCharacterStepUpOn = ECB_No;
  kerbs->slope = {WalkableSlope_Unwalkable, 0};
  Place("Trigger", cube, {{}, {200, 0, 50}})->blocks = false;
}

int main() {
  TheWorld = new UWorld;
  BuildLevel();
  ACharacter hero;
  UCharacterMovementComponent& movement = hero.movement;
  hero.name = "Hero";
  movement.MaxWalkSpeed = 500;
  USweepLabRecorder recorder;
  recorder.owner = &hero;
  recorder.BeginPlay();
  for (std::string line; std::getline(std::cin, line);) {
    FVector input, &at = hero.location, &velocity = movement.Velocity;
    float dt;
    int jump, crouch;
    char mode[16];
    if (std::sscanf(line.c_str(), "%f,%lf,%lf,%lf,%d,%d,%lf,%lf,%lf,%lf,%lf,%lf,%lf,%lf,%15s", &dt, &input.X, &input.Y, &input.Z, &jump, &crouch,
                    &hero.view.Yaw, &hero.view.Pitch, &at.X, &at.Y, &at.Z, &velocity.X, &velocity.Y, &velocity.Z, mode) != 15) continue;
    hero.bPressedJump = jump;
    recorder.TickComponent(dt, LEVELTICK_All, nullptr);
    hero.bPressedJump = false;
    hero.bIsCrouched = movement.bWantsToCrouch = crouch;
    hero.capsule.halfHeight = crouch ? 40 : 88;
    movement.acceleration = input / (1 / movement.MaxAcceleration);
    movement.MovementMode = std::string(mode) == "falling" ? 3 : 1;
    // Each move is also replayed, as after a correction.
    for (const bool replays : {false, true}) {
      hero.bClientUpdating = replays;
      for (const auto& listener : hero.OnCharacterMovementUpdated.Listeners) listener(dt, {}, {});
    }
  }
  FAutoConsoleCommand::All().FindOrAdd("SweepLab.Save")();
}
