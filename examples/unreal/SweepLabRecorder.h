// Add this component to a Character. It keeps the last half minute of movement, and the console command
// SweepLab.Save writes that, with the settings and the collision near the path, to Saved/SweepLab.
// It has been compiled against stand-in headers only, and never against Unreal. See docs/replay.md.
#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"

#include "SweepLabRecorder.generated.h"

class ACharacter;

// One movement update: the input that it ran with, and the state after it.
struct FSweepLabRow {
  double Seconds;
  FVector Input;
  FRotator View;
  FVector Position;
  FVector Velocity;
  double Yaw;
  int32 Mode;
  bool bJump;
  bool bCrouch;
  bool bCrouched;
};

UCLASS(ClassGroup = Movement, meta = (BlueprintSpawnableComponent))
class USweepLabRecorder : public UActorComponent {
  GENERATED_BODY()

 public:
  USweepLabRecorder();

  UPROPERTY(EditAnywhere, Category = "SweepLab", meta = (Units = "s"))
  float SecondsKept = 30;

  // Collision this near to the path is written.
  UPROPERTY(EditAnywhere, Category = "SweepLab", meta = (Units = "cm"))
  float CollisionReach = 400;

  UFUNCTION(BlueprintCallable, Category = "SweepLab")
  void Save();

  void BeginPlay() override;
  void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* TickFunction) override;

 private:
  UFUNCTION()
  void OnMoved(float DeltaSeconds, FVector OldLocation, FVector OldVelocity);

  ACharacter* GetCharacter() const;
  FString RecordingAsCsv() const;
  FString SettingsAsJson() const;

  TArray<FSweepLabRow> Rows;
  double SecondsHeld = 0;
  bool bJumpPressed = false;
};

// The shapes near a path that block a character, each as JSON.
TArray<FString> SweepLabShapesNear(const ACharacter& Character, const TArray<FSweepLabRow>& Path, double Reach);
