// The collision near a recorded path, as the shapes of a SweepLab level.
#include "Components/InstancedStaticMeshComponent.h"
#include "Components/StaticMeshComponent.h"
#include "Engine/OverlapResult.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "Interfaces/Interface_CollisionDataProvider.h"
#include "PhysicsEngine/BodySetup.h"
#include "SweepLabRecorder.h"

namespace SweepLab {

// Centimetres between the traces that sample what has no body setup, such as a landscape, whose quads are this wide by default.
constexpr double GridStep = 100;

FString Json(const FVector& V) { return FString::Printf(TEXT("[%.4f, %.4f, %.4f]"), V.X, V.Y, V.Z); }

FString Json(const FTransform& Pose) {
  const FRotator R = Pose.Rotator();
  return FString::Printf(TEXT("\"center\": %s, \"rotation\": {\"yaw\": %.5f, \"pitch\": %.5f, \"roll\": %.5f}"),
                         *Json(Pose.GetLocation()), R.Yaw, R.Pitch, R.Roll);
}

struct FShapeWriter {
  TArray<FString>& Shapes;
  UPrimitiveComponent& Component;

  void Add(const TCHAR* Type, const FString& Fields) {
    const FWalkableSlopeOverride& Slope = Component.GetWalkableSlopeOverride();
    FString Surface = Component.CanCharacterStepUpOn == ECB_No ? TEXT(", \"can_step_up_on\": false") : TEXT("");
    if (Slope.WalkableSlopeBehavior == WalkableSlope_Unwalkable) {
      Surface += TEXT(", \"walkable_slope_override\": \"unwalkable\"");
    } else if (Slope.WalkableSlopeBehavior != WalkableSlope_Default) {
      const bool bIncreases = Slope.WalkableSlopeBehavior == WalkableSlope_Increase;
      Surface += FString::Printf(TEXT(", \"walkable_slope_override\": {\"%s\": %.4f}"),
                                 bIncreases ? TEXT("increase") : TEXT("decrease"), Slope.GetWalkableSlopeAngle());
    }
    const FString Name = Component.GetOwner() ? Component.GetOwner()->GetName() : Component.GetName();
    Shapes.Add(FString::Printf(TEXT("{\"type\": \"%s\", \"name\": \"%s\", %s%s}"), Type, *Name, *Fields, *Surface));
  }

  void AddMesh(const TArray<FString>& Vertices, const TArray<FString>& Triangles) {
    if (Triangles.Num() == 0) return;
    Add(TEXT("mesh"), FString::Printf(TEXT("\"vertices\": [%s], \"triangles\": [%s]"),
                                      *FString::Join(Vertices, TEXT(",")), *FString::Join(Triangles, TEXT(","))));
  }

  void AddTriangles(UStaticMesh& Mesh, const FTransform& Placement) {
    FTriMeshCollisionData Data;
    Mesh.GetPhysicsTriMeshData(&Data, true);
    TArray<FString> Vertices, Triangles;
    for (const auto& Vertex : Data.Vertices) Vertices.Add(Json(Placement.TransformPosition(FVector(Vertex))));
    for (const FTriIndices& T : Data.Indices) Triangles.Add(FString::Printf(TEXT("[%d,%d,%d]"), T.v0, T.v1, T.v2));
    AddMesh(Vertices, Triangles);
  }

  void AddBody(const UBodySetup& Body, const FTransform& Placement) {
    UStaticMeshComponent* Static = Cast<UStaticMeshComponent>(&Component);
    if (Body.GetCollisionTraceFlag() == CTF_UseComplexAsSimple && Static && Static->GetStaticMesh()) {
      return AddTriangles(*Static->GetStaticMesh(), Placement);
    }
    // The engine has rules of its own for scaling a box, a sphere and a capsule.
    const FVector Scale = Placement.GetScale3D();
    const FTransform Rigid(Placement.Rotator(), Placement.GetLocation());
    for (const FKBoxElem& Element : Body.AggGeom.BoxElems) {
      const FKBoxElem Box = Element.GetFinalScaled(Scale, FTransform::Identity);
      Add(TEXT("box"), Json(Box.GetTransform() * Rigid) + TEXT(", \"size\": ") + Json(FVector(Box.X, Box.Y, Box.Z)));
    }
    for (const FKSphereElem& Element : Body.AggGeom.SphereElems) {
      const FKSphereElem Ball = Element.GetFinalScaled(Scale, FTransform::Identity);
      Add(TEXT("sphere"), Json(Ball.GetTransform() * Rigid) + FString::Printf(TEXT(", \"radius\": %.4f"), Ball.Radius));
    }
    for (const FKSphylElem& Element : Body.AggGeom.SphylElems) {
      const FKSphylElem Rod = Element.GetFinalScaled(Scale, FTransform::Identity);
      Add(TEXT("capsule"), Json(Rod.GetTransform() * Rigid) + FString::Printf(TEXT(", \"radius\": %.4f, \"height\": %.3f"),
                                                                            Rod.Radius, Rod.Length + 2.0 * Rod.Radius + 0.001));
    }
    for (const FKConvexElem& Hull : Body.AggGeom.ConvexElems) {
      TArray<FString> Points;
      for (const FVector& Point : Hull.VertexData) {
        Points.Add(Json(Placement.TransformPosition(Hull.GetTransform().TransformPosition(Point))));
      }
      Add(TEXT("convex"), FString::Printf(TEXT("\"points\": [%s]"), *FString::Join(Points, TEXT(","))));
    }
  }

  void AddHeightField(const FBox& Area) {
    const FVector Low = Area.Min.GridSnap(GridStep), Size = Area.GetSize();
    const int32 Across = static_cast<int32>(Size.X / GridStep) + 2, Along = static_cast<int32>(Size.Y / GridStep) + 2;
    TArray<FString> Vertices, Triangles;
    TArray<int32> Indices;
    for (int32 Cell = 0; Cell < Across * Along; ++Cell) {
      const double X = Low.X + GridStep * (Cell % Across), Y = Low.Y + GridStep * (Cell / Across);
      FHitResult Hit;
      const bool bHit = Component.LineTraceComponent(Hit, FVector(X, Y, Area.Max.Z), FVector(X, Y, Area.Min.Z), FCollisionQueryParams());
      Indices.Add(bHit ? Vertices.Add(Json(Hit.ImpactPoint)) : INDEX_NONE);
      if (Cell < Across || Cell % Across == 0) continue;
      const int32 Near = Indices[Cell - Across - 1], Far = Indices[Cell];
      for (const int32 Side : {Indices[Cell - 1], Indices[Cell - Across]}) {
        if (Near != INDEX_NONE && Side != INDEX_NONE && Far != INDEX_NONE) Triangles.Add(FString::Printf(TEXT("[%d,%d,%d]"), Near, Side, Far));
      }
    }
    AddMesh(Vertices, Triangles);
  }
};

}  // namespace SweepLab

TArray<FString> SweepLabShapesNear(const ACharacter& Character, const TArray<FSweepLabRow>& Path, double Reach) {
  TArray<FVector> Centres;
  for (const FSweepLabRow& Row : Path) {
    if (Centres.Num() == 0 || FVector::Dist(Centres.Last(), Row.Position) > Reach / 4) Centres.Add(Row.Position);
  }
  FCollisionQueryParams Query;
  Query.AddIgnoredActor(&Character);
  TMap<UPrimitiveComponent*, TArray<FVector>> Near;
  for (const FVector& Centre : Centres) {
    TArray<FOverlapResult> Overlaps;
    Character.GetWorld()->OverlapMultiByChannel(Overlaps, Centre, FQuat::Identity, ECC_Pawn, FCollisionShape::MakeSphere(Reach), Query);
    for (const FOverlapResult& Overlap : Overlaps) {
      if (Overlap.bBlockingHit && Overlap.GetComponent()) Near.FindOrAdd(Overlap.GetComponent()).AddUnique(Centre);
    }
  }
  TArray<FString> Shapes;
  for (const auto& Each : Near) {
    SweepLab::FShapeWriter Writer{Shapes, *Each.Key};
    const UBodySetup* Body = Each.Key->GetBodySetup();
    UInstancedStaticMeshComponent* Instanced = Cast<UInstancedStaticMeshComponent>(Each.Key);
    if (!Body) {
      Writer.AddHeightField(FBox(Each.Value).ExpandBy(Reach));
    } else if (Instanced) {
      TArray<int32> Instances;
      for (const FVector& Centre : Each.Value) {
        for (const int32 Index : Instanced->GetInstancesOverlappingSphere(Centre, Reach, true)) Instances.AddUnique(Index);
      }
      for (const int32 Index : Instances) {
        FTransform Placement;
        Instanced->GetInstanceTransform(Index, Placement, true);
        Writer.AddBody(*Body, Placement);
      }
    } else {
      Writer.AddBody(*Body, Each.Key->GetComponentTransform());
    }
  }
  return Shapes;
}
