#include "SweepLabRecorder.h"

#include "Components/CapsuleComponent.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/Controller.h"
#include "HAL/IConsoleManager.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "UObject/UObjectIterator.h"

static FAutoConsoleCommand SweepLabSaveCommand(
    TEXT("SweepLab.Save"), TEXT("Writes each recorded character's recent movement to Saved/SweepLab."),
    FConsoleCommandDelegate::CreateLambda([] {
      for (TObjectIterator<USweepLabRecorder> Recorder; Recorder; ++Recorder) Recorder->Save();
    }));

USweepLabRecorder::USweepLabRecorder() {
  PrimaryComponentTick.bCanEverTick = true;
  PrimaryComponentTick.TickGroup = TG_PrePhysics;
}

ACharacter* USweepLabRecorder::GetCharacter() const { return Cast<ACharacter>(GetOwner()); }

void USweepLabRecorder::BeginPlay() {
  Super::BeginPlay();
  if (ACharacter* Character = GetCharacter()) {
    Character->OnCharacterMovementUpdated.AddDynamic(this, &USweepLabRecorder::OnMoved);
    Character->GetCharacterMovement()->AddTickPrerequisiteComponent(this);
  }
}

// The move clears bPressedJump, so it is read after the controller has ticked and before the move.
void USweepLabRecorder::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* TickFunction) {
  Super::TickComponent(DeltaTime, TickType, TickFunction);
  if (ACharacter* Character = GetCharacter()) {
    // A character may be possessed after play begins.
    if (Character->GetController()) AddTickPrerequisiteActor(Character->GetController());
    bJumpPressed = Character->bPressedJump;
  }
}

void USweepLabRecorder::OnMoved(float DeltaSeconds, FVector, FVector) {
  ACharacter* Character = GetCharacter();
  // A replay after a correction repeats moves that are here already.
  if (Character->bClientUpdating) return;
  UCharacterMovementComponent* Movement = Character->GetCharacterMovement();
  const FVector Input = Movement->GetCurrentAcceleration() / FMath::Max(Movement->GetMaxAcceleration(), 1.f);
  Rows.Add({DeltaSeconds, Input, Character->GetControlRotation(), Character->GetActorLocation(), Movement->Velocity,
            Character->GetActorRotation().Yaw, static_cast<int32>(Movement->MovementMode), bJumpPressed,
            Movement->bWantsToCrouch != 0, Character->bIsCrouched != 0});
  SecondsHeld += DeltaSeconds;
  int32 Old = 0;
  while (Old + 1 < Rows.Num() && SecondsHeld - Rows[Old].Seconds >= SecondsKept) SecondsHeld -= Rows[Old++].Seconds;
  Rows.RemoveAt(0, Old);
}

FString USweepLabRecorder::RecordingAsCsv() const {
  FString Csv = TEXT("dt,input_x,input_y,input_z,jump,crouch,view_yaw,view_pitch,x,y,z,vx,vy,vz,mode,yaw,crouched\n");
  for (int32 Index = 0; Index < Rows.Num(); ++Index) {
    const FSweepLabRow& Row = Rows[Index];
    Csv += FString::Printf(TEXT("%.8f,%.6f,%.6f,%.6f,%d,%d,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%d,%.4f,%d\n"),
                           Index == 0 ? 0.0 : Row.Seconds, Row.Input.X, Row.Input.Y, Row.Input.Z, Row.bJump ? 1 : 0,
                           Row.bCrouch ? 1 : 0, Row.View.Yaw, Row.View.Pitch, Row.Position.X, Row.Position.Y,
                           Row.Position.Z, Row.Velocity.X, Row.Velocity.Y, Row.Velocity.Z, Row.Mode, Row.Yaw,
                           Row.bCrouched ? 1 : 0);
  }
  return Csv;
}

FString USweepLabRecorder::SettingsAsJson() const {
  ACharacter* Character = GetCharacter();
  UCharacterMovementComponent* Movement = Character->GetCharacterMovement();
  TArray<FString> All;
  const auto Number = [&All](const TCHAR* Name, double Value) {
    All.Add(FString::Printf(TEXT("\"%s\": %.7g"), Name, Value));
  };
  const auto Flag = [&All](const TCHAR* Name, bool bValue) {
    All.Add(FString::Printf(TEXT("\"%s\": %s"), Name, bValue ? TEXT("true") : TEXT("false")));
  };
  // The class's own capsule is the standing one, even while this character crouches.
  UCapsuleComponent* Standing = Character->GetClass()->GetDefaultObject<ACharacter>()->GetCapsuleComponent();
  UCapsuleComponent* Capsule = Character->GetCapsuleComponent();
  const double Scale = Capsule->GetShapeScale();
  Number(TEXT("CapsuleRadius"), Scale * Capsule->GetUnscaledCapsuleRadius());
  Number(TEXT("CapsuleHalfHeight"), Scale * (Character->bIsCrouched ? Standing : Capsule)->GetUnscaledCapsuleHalfHeight());
  Number(TEXT("CrouchedHalfHeight"), Scale * Movement->GetCrouchedHalfHeight());
  Number(TEXT("WalkableFloorAngle"), Movement->GetWalkableFloorAngle());
  Number(TEXT("GravityZ"), GetWorld()->GetGravityZ());
  Number(TEXT("RotationRate"), Movement->RotationRate.Yaw);
  Number(TEXT("JumpMaxHoldTime"), Character->JumpMaxHoldTime);
  Number(TEXT("JumpMaxCount"), Character->JumpMaxCount);
  Flag(TEXT("bUseControllerRotationYaw"), Character->bUseControllerRotationYaw);
  Flag(TEXT("bCanCrouch"), Movement->CanEverCrouch());
#define SWEEPLAB_NUMBER(Name) Number(TEXT(#Name), Movement->Name)
#define SWEEPLAB_FLAG(Name) Flag(TEXT(#Name), Movement->Name)
  SWEEPLAB_NUMBER(MaxWalkSpeed);
  SWEEPLAB_NUMBER(MaxWalkSpeedCrouched);
  SWEEPLAB_NUMBER(MinAnalogWalkSpeed);
  SWEEPLAB_NUMBER(MaxAcceleration);
  SWEEPLAB_NUMBER(GroundFriction);
  SWEEPLAB_NUMBER(BrakingFriction);
  SWEEPLAB_NUMBER(BrakingFrictionFactor);
  SWEEPLAB_NUMBER(BrakingDecelerationWalking);
  SWEEPLAB_NUMBER(BrakingDecelerationFalling);
  SWEEPLAB_NUMBER(BrakingDecelerationSwimming);
  SWEEPLAB_NUMBER(BrakingDecelerationFlying);
  SWEEPLAB_NUMBER(MaxStepHeight);
  SWEEPLAB_NUMBER(PerchRadiusThreshold);
  SWEEPLAB_NUMBER(PerchAdditionalHeight);
  SWEEPLAB_NUMBER(LedgeCheckThreshold);
  SWEEPLAB_NUMBER(JumpZVelocity);
  SWEEPLAB_NUMBER(JumpOffJumpZFactor);
  SWEEPLAB_NUMBER(GravityScale);
  SWEEPLAB_NUMBER(Mass);
  SWEEPLAB_NUMBER(AirControl);
  SWEEPLAB_NUMBER(AirControlBoostMultiplier);
  SWEEPLAB_NUMBER(AirControlBoostVelocityThreshold);
  SWEEPLAB_NUMBER(FallingLateralFriction);
  SWEEPLAB_NUMBER(MaxSwimSpeed);
  SWEEPLAB_NUMBER(MaxFlySpeed);
  SWEEPLAB_NUMBER(Buoyancy);
  SWEEPLAB_NUMBER(MaxDepenetrationWithGeometry);
  SWEEPLAB_NUMBER(MaxDepenetrationWithPawn);
  SWEEPLAB_NUMBER(MaxSimulationTimeStep);
  SWEEPLAB_NUMBER(MaxSimulationIterations);
  SWEEPLAB_FLAG(bUseSeparateBrakingFriction);
  SWEEPLAB_FLAG(bMaintainHorizontalGroundVelocity);
  SWEEPLAB_FLAG(bAlwaysCheckFloor);
  SWEEPLAB_FLAG(bUseFlatBaseForFloorChecks);
  SWEEPLAB_FLAG(bCanWalkOffLedges);
  SWEEPLAB_FLAG(bCanWalkOffLedgesWhenCrouching);
  SWEEPLAB_FLAG(bApplyGravityWhileJumping);
  SWEEPLAB_FLAG(bOrientRotationToMovement);
  SWEEPLAB_FLAG(bUseControllerDesiredRotation);
#undef SWEEPLAB_NUMBER
#undef SWEEPLAB_FLAG
  return FString::Join(All, TEXT(",\n"));
}

void USweepLabRecorder::Save() {
  if (Rows.Num() < 2) return;
  const FVector Start = Rows[0].Position;
  const FString Shapes = FString::Join(SweepLabShapesNear(*GetCharacter(), Rows, CollisionReach), TEXT(",\n"));
  const FString Scenario = FString::Printf(
      TEXT("{\"version\": 1, \"rules\": \"unreal\", \"duration\": %.3f,\n\"characters\": [{\"name\": \"player\", ")
      TEXT("\"position\": [%.4f, %.4f, %.4f], \"params\": {\n%s}}],\n\"level\": {\"shapes\": [\n%s]}}\n"),
      SecondsHeld, Start.X, Start.Y, Start.Z, *SettingsAsJson(), *Shapes);
  const FString Stem = FPaths::ProjectSavedDir() / TEXT("SweepLab") /
                       FString::Printf(TEXT("%s-%s"), *GetOwner()->GetName(), *FDateTime::Now().ToString());
  const bool bSaved = FFileHelper::SaveStringToFile(Scenario, *(Stem + TEXT(".json"))) &&
                      FFileHelper::SaveStringToFile(RecordingAsCsv(), *(Stem + TEXT(".csv")));
  UE_LOG(LogTemp, Display, TEXT("SweepLab %s %s.json and .csv"), bSaved ? TEXT("wrote") : TEXT("could not write"), *Stem);
}
