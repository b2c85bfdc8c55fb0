// Just enough of Unreal's public names for the recorder to compile and run. The bodies are ours, and the simplest that will do.
// Transforms turn only about Z.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#define TEXT(text) text
#define UCLASS(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define GENERATED_BODY() using Super = UActorComponent;
#define UE_LOG(category, level, format, ...) std::printf(format "\n", __VA_ARGS__)
#define AddDynamic(object, method) Listeners.push_back([self = object](auto... given) { (self->*method)(given...); })

using TCHAR = char;
using int32 = int;
constexpr int32 INDEX_NONE = -1;

template <class T>
struct TArray : std::vector<T> {
  using std::vector<T>::vector;
  int32 Num() const { return static_cast<int32>(this->size()); }
  int32 Add(const T& item) { return this->push_back(item), Num() - 1; }
  void AddUnique(const T& item) { if (std::find(this->begin(), this->end(), item) == this->end()) Add(item); }
  void RemoveAt(int32 at, int32 count) { this->erase(this->begin() + at, this->begin() + at + count); }
  const T& Last() const { return this->back(); }
};

template <class K, class V> struct TPair { K Key; V Value; };

template <class K, class V>
struct TMap : std::vector<TPair<K, V>> {
  V& FindOrAdd(K key) {
    for (auto& each : *this) if (each.Key == key) return each.Value;
    return this->emplace_back(TPair<K, V>{key, {}}).Value;
  }
};

struct FString {
  std::string text;
  FString(const char* text = "") : text(text) {}
  const char* operator*() const { return text.c_str(); }
  FString& operator+=(const FString& more) { return text += more.text, *this; }
  FString operator+(const FString& more) const { return FString(*this) += more; }
  FString operator/(const FString& more) const { return *this + "/" + more; }
  [[gnu::format(printf, 1, 2)]] static FString Printf(const char* format, ...);
  static FString Join(const TArray<FString>& parts, const char* between) {
    FString all;
    for (const FString& part : parts) (all += &part == parts.data() ? "" : between) += part;
    return all;
  }
};

struct FMath { static float Max(float a, float b) { return std::max(a, b); } };
struct FRotator { double Pitch = 0, Yaw = 0, Roll = 0; };
struct FQuat { static constexpr int Identity = 0; };

struct FVector {
  double X, Y, Z;
  FVector(double x = 0, double y = 0, double z = 0) : X(x), Y(y), Z(z) {}
  bool operator==(const FVector&) const = default;
  FVector operator+(const FVector& v) const { return {X + v.X, Y + v.Y, Z + v.Z}; }
  FVector operator*(const FVector& v) const { return {X * v.X, Y * v.Y, Z * v.Z}; }
  FVector operator/(double by) const { return {X / by, Y / by, Z / by}; }
  FVector GridSnap(double step) const { return {std::round(X / step) * step, std::round(Y / step) * step, std::round(Z / step) * step}; }
  static double Dist(const FVector& a, const FVector& b) { return std::hypot(a.X - b.X, a.Y - b.Y, a.Z - b.Z); }
};

struct FBox {
  FVector Min, Max;
  explicit FBox(const TArray<FVector>& points) : Min(points[0]), Max(points[0]) {
    for (const FVector& p : points) {
      Min = {std::min(Min.X, p.X), std::min(Min.Y, p.Y), std::min(Min.Z, p.Z)};
      Max = {std::max(Max.X, p.X), std::max(Max.Y, p.Y), std::max(Max.Z, p.Z)};
    }
  }
  FBox ExpandBy(double by) const { return FBox({Min + FVector(-by, -by, -by), Max + FVector(by, by, by)}); }
  FVector GetSize() const { return Max + Min / -1; }
};

struct FTransform {
  FRotator turn;
  FVector place, scale;
  static const FTransform Identity;
  FTransform(FRotator turn = {}, FVector place = {}, FVector scale = {1, 1, 1}) : turn(turn), place(place), scale(scale) {}
  FRotator Rotator() const { return turn; }
  FVector GetLocation() const { return place; }
  FVector GetScale3D() const { return scale; }
  FVector TransformPosition(const FVector& local) const {
    const FVector p = local * scale;
    const double angle = turn.Yaw * M_PI / 180, sin = std::sin(angle), cos = std::cos(angle);
    return place + FVector(p.X * cos - p.Y * sin, p.X * sin + p.Y * cos, p.Z);
  }
  FTransform operator*(const FTransform& outer) const {
    return {{0, turn.Yaw + outer.turn.Yaw, 0}, outer.TransformPosition(place), scale * outer.scale};
  }
};
inline const FTransform FTransform::Identity;

struct FDateTime {
  static FDateTime Now() { return {}; }
  FString ToString() const { return "now"; }
};
struct FPaths { static FString ProjectSavedDir() { return "Saved"; } };
struct FFileHelper {
  static bool SaveStringToFile(const FString& text, const char* path) {
    std::filesystem::create_directories(std::filesystem::path(path).parent_path());
    return (std::ofstream(path) << *text).good();
  }
};

struct FConsoleCommandDelegate { static std::function<void()> CreateLambda(std::function<void()> body) { return body; } };
struct FAutoConsoleCommand {
  static TMap<std::string, std::function<void()>>& All() { static TMap<std::string, std::function<void()>> all; return all; }
  FAutoConsoleCommand(const char* name, const char*, std::function<void()> body) { All().FindOrAdd(name) = body; }
};

struct UObject {
  static inline TArray<UObject*> all;
  FString name;
  UObject() { all.Add(this); }
  virtual ~UObject() = default;
  FString GetName() const { return name; }
};

template <class T> T* Cast(UObject* object) { return dynamic_cast<T*>(object); }

template <class T>
struct TObjectIterator {
  int32 at = -1;
  TObjectIterator() { ++*this; }
  void operator++() { do ++at; while (*this && !operator->()); }
  explicit operator bool() const { return at < UObject::all.Num(); }
  T* operator->() const { return Cast<T>(UObject::all[at]); }
};

struct UWorld;
inline UWorld* TheWorld;
struct AActor : UObject { UWorld* GetWorld() const { return TheWorld; } };

enum ELevelTick { LEVELTICK_All };
enum ETickingGroup { TG_PrePhysics };
struct FActorComponentTickFunction { bool bCanEverTick; ETickingGroup TickGroup; };

struct UActorComponent : UObject {
  AActor* owner = nullptr;
  FActorComponentTickFunction PrimaryComponentTick{};
  AActor* GetOwner() const { return owner; }
  UWorld* GetWorld() const { return TheWorld; }
  void AddTickPrerequisiteActor(AActor*) {}
  void AddTickPrerequisiteComponent(UActorComponent*) {}
  virtual void BeginPlay() {}
  virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction*) {}
};

struct FKShapeElem {
  FVector Center;
  FRotator Rotation;
  FTransform GetTransform() const { return {Rotation, Center}; }
};
struct FKBoxElem : FKShapeElem {
  double X, Y, Z;
  FKBoxElem GetFinalScaled(FVector by, FTransform) const { return {{Center * by, Rotation}, X * by.X, Y * by.Y, Z * by.Z}; }
};
struct FKSphereElem : FKShapeElem {
  double Radius;
  FKSphereElem GetFinalScaled(FVector by, FTransform) const { return {{Center * by, Rotation}, Radius * by.X}; }
};
struct FKSphylElem : FKShapeElem {
  double Radius, Length;
  FKSphylElem GetFinalScaled(FVector by, FTransform) const { return {{Center * by, Rotation}, Radius * by.X, Length * by.Z}; }
};
struct FKConvexElem : FKShapeElem { TArray<FVector> VertexData; };
struct FKAggregateGeom {
  TArray<FKBoxElem> BoxElems;
  TArray<FKSphereElem> SphereElems;
  TArray<FKSphylElem> SphylElems;
  TArray<FKConvexElem> ConvexElems;
};

enum ECollisionTraceFlag { CTF_UseDefault, CTF_UseComplexAsSimple };
struct UBodySetup {
  FKAggregateGeom AggGeom;
  ECollisionTraceFlag flag = CTF_UseDefault;
  ECollisionTraceFlag GetCollisionTraceFlag() const { return flag; }
};

struct FTriIndices { int32 v0, v1, v2; };
struct FTriMeshCollisionData { TArray<FVector> Vertices; TArray<FTriIndices> Indices; };
struct UStaticMesh {
  FTriMeshCollisionData data;
  bool GetPhysicsTriMeshData(FTriMeshCollisionData* out, bool) { return *out = data, true; }
};

enum EWalkableSlopeBehavior { WalkableSlope_Default, WalkableSlope_Increase, WalkableSlope_Decrease, WalkableSlope_Unwalkable };
struct FWalkableSlopeOverride {
  EWalkableSlopeBehavior WalkableSlopeBehavior = WalkableSlope_Default;
  float angle = 0;
  float GetWalkableSlopeAngle() const { return angle; }
};

enum ECanBeCharacterBase { ECB_No, ECB_Yes };
struct FHitResult { FVector ImpactPoint; };
struct FCollisionQueryParams { void AddIgnoredActor(const AActor*) {} };

// One with no body is level ground at its own height.
struct UPrimitiveComponent : UActorComponent {
  UBodySetup* body = nullptr;
  FTransform placement;
  FWalkableSlopeOverride slope;
  bool blocks = true;
  ECanBeCharacterBase CanCharacterStepUpOn = ECB_Yes;
  UBodySetup* GetBodySetup() { return body; }
  const FTransform& GetComponentTransform() const { return placement; }
  const FWalkableSlopeOverride& GetWalkableSlopeOverride() const { return slope; }
  bool LineTraceComponent(FHitResult& hit, FVector from, FVector to, const FCollisionQueryParams&) {
    hit.ImpactPoint = {from.X, from.Y, placement.place.Z};
    return from.Z >= placement.place.Z && to.Z <= placement.place.Z;
  }
};
struct UStaticMeshComponent : UPrimitiveComponent {
  UStaticMesh* mesh = nullptr;
  UStaticMesh* GetStaticMesh() const { return mesh; }
};
struct UInstancedStaticMeshComponent : UStaticMeshComponent {
  TArray<FTransform> instances;
  bool GetInstanceTransform(int32 index, FTransform& out, bool) const { return out = instances[index], true; }
  TArray<int32> GetInstancesOverlappingSphere(FVector centre, double radius, bool) const {
    TArray<int32> near;
    for (int32 at = 0; at < instances.Num(); ++at) if (FVector::Dist(instances[at].place, centre) <= radius) near.Add(at);
    return near;
  }
};

enum ECollisionChannel { ECC_Pawn };
struct FCollisionShape { static double MakeSphere(double radius) { return radius; } };
struct FOverlapResult {
  UPrimitiveComponent* component;
  bool bBlockingHit;
  UPrimitiveComponent* GetComponent() const { return component; }
};

// Everything in it overlaps every sphere.
struct UWorld {
  TArray<UPrimitiveComponent*> components;
  float GetGravityZ() const { return -980; }
  void OverlapMultiByChannel(TArray<FOverlapResult>& out, FVector, int, ECollisionChannel, double, const FCollisionQueryParams&) {
    for (UPrimitiveComponent* each : components) out.Add({each, each->blocks});
  }
};

struct UCapsuleComponent {
  float halfHeight = 88;
  float GetShapeScale() const { return 1; }
  float GetUnscaledCapsuleRadius() const { return 34; }
  float GetUnscaledCapsuleHalfHeight() const { return halfHeight; }
};

struct UCharacterMovementComponent : UActorComponent {
  FVector Velocity, acceleration;
  FRotator RotationRate{0, 360, 0};
  int32 MovementMode = 1;
  float MaxWalkSpeed = 600;
  float MaxWalkSpeedCrouched = 300;
  float MinAnalogWalkSpeed = 0;
  float MaxAcceleration = 2048;
  float GroundFriction = 8;
  float BrakingFriction = 0;
  float BrakingFrictionFactor = 2;
  float BrakingDecelerationWalking = 2048;
  float BrakingDecelerationFalling = 0;
  float BrakingDecelerationSwimming = 0;
  float BrakingDecelerationFlying = 0;
  float MaxStepHeight = 45;
  float PerchRadiusThreshold = 0;
  float PerchAdditionalHeight = 40;
  float LedgeCheckThreshold = 4;
  float JumpZVelocity = 420;
  float JumpOffJumpZFactor = 0.5f;
  float GravityScale = 1;
  float Mass = 100;
  float AirControl = 0.05f;
  float AirControlBoostMultiplier = 2;
  float AirControlBoostVelocityThreshold = 25;
  float FallingLateralFriction = 0;
  float MaxSwimSpeed = 300;
  float MaxFlySpeed = 600;
  float Buoyancy = 1;
  float MaxDepenetrationWithGeometry = 500;
  float MaxDepenetrationWithPawn = 100;
  float MaxSimulationTimeStep = 0.05f;
  float MaxSimulationIterations = 8;
  bool bUseSeparateBrakingFriction = false;
  bool bMaintainHorizontalGroundVelocity = true;
  bool bAlwaysCheckFloor = true;
  bool bUseFlatBaseForFloorChecks = false;
  bool bCanWalkOffLedges = true;
  bool bCanWalkOffLedgesWhenCrouching = false;
  bool bApplyGravityWhileJumping = true;
  bool bOrientRotationToMovement = false;
  bool bUseControllerDesiredRotation = false;
  bool bWantsToCrouch = false;
  FVector GetCurrentAcceleration() const { return acceleration; }
  float GetMaxAcceleration() const { return MaxAcceleration; }
  float GetCrouchedHalfHeight() const { return 40; }
  float GetWalkableFloorAngle() const { return 44.765f; }
  bool CanEverCrouch() const { return true; }
};

struct UClass { template <class T> T* GetDefaultObject() { static T* standard = new T; return standard; } };

class ACharacter : public AActor {
 public:
  struct { TArray<std::function<void(float, FVector, FVector)>> Listeners; } OnCharacterMovementUpdated;
  UCharacterMovementComponent movement;
  UCapsuleComponent capsule;
  FVector location;
  FRotator view;
  bool bPressedJump = false, bIsCrouched = false, bClientUpdating = false, bUseControllerRotationYaw = true;
  float JumpMaxHoldTime = 0;
  int32 JumpMaxCount = 1;
  UClass* GetClass() const { static UClass own; return &own; }
  AActor* GetController() const { return nullptr; }
  UCharacterMovementComponent* GetCharacterMovement() { return &movement; }
  UCapsuleComponent* GetCapsuleComponent() { return &capsule; }
  FVector GetActorLocation() const { return location; }
  FRotator GetActorRotation() const { return {0, view.Yaw, 0}; }
  FRotator GetControlRotation() const { return view; }
};
