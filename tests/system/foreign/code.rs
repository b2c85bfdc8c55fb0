//! Pasted text is read with its objects and functions in mind.

use super::settings::{paste, rows};
use super::*;
use sweeplab::tools::settings::Pasted;

#[track_caller]
fn assert_read(text: &str, used: &[&str], passed_over: &[&str]) {
    for bytes in encodings(text) {
        let pasted = Pasted::read(&bytes).unwrap();
        assert_eq!(rows(&pasted.used()), used, "{text}");
        let remarks: Vec<_> = pasted.ignored().iter().map(|setting| &*setting.remark).collect();
        for words in passed_over {
            assert!(remarks.iter().any(|remark| remark.contains(words)), "{words}: {remarks:?}");
        }
    }
}

#[test]
fn the_constructor_wins_wherever_it_stands() {
    let function = |name: &str, speed: u32| {
        format!("{name}()\n{{\n\tGetCharacterMovement()->MaxWalkSpeed = {speed}.f;\n}}\n")
    };
    let (made, begun) =
        (function("ARunner::ARunner", 450), function("void ARunner::BeginPlay", 700));
    let sprint = function("void ARunner::Sprint", 950);
    for text in [[&made, &begun, &sprint], [&sprint, &begun, &made]] {
        let remarks = ["only once Sprint is called", "It is set in BeginPlay"];
        assert_read(&text.map(String::as_str).concat(), &["MaxWalkSpeed 450 cm/s"], &remarks);
    }
    assert_read(&(sprint.clone() + &begun), &["MaxWalkSpeed 700 cm/s"], &["Sprint"]);
    assert_read(&sprint, &["MaxWalkSpeed 950 cm/s"], &[]);
    let helper = "ARunner::ARunner(const FObjectInitializer& Init) : Super(Init) { Tune(); }\n";
    assert_read(
        &(function("void ARunner::Tune", 300) + helper + &sprint),
        &["MaxWalkSpeed 300 cm/s"],
        &[],
    );
}

#[test]
fn another_object_s_values_are_not_the_character_s() {
    let text = r#"ARunner::ARunner()
{
    GetCapsuleComponent()->InitCapsuleSize(40.f, 92.f);
    Reach = CreateDefaultSubobject<UCapsuleComponent>(TEXT("Reach"));
    Reach->InitCapsuleSize(120.f, 180.f);
    Reach->SetRelativeScale3D(FVector(3.f));
    Spin = CreateDefaultSubobject<URotatingMovementComponent>(TEXT("Spin"));
    Spin->RotationRate = FRotator(0.f, 45.f, 0.f);
    GetMesh()->SetRelativeScale3D(FVector(2.f));
    UCharacterMovementComponent* Move = GetCharacterMovement();
    Move->AirControl = 0.4f;
    float Mass = 5.f;
    UE_LOG(LogTemp, Log, TEXT("JumpZVelocity = 900"));
#if 0
    Move->GravityScale = 3.f;
#endif
}"#;
    let used = ["CapsuleRadius 40 cm", "CapsuleHalfHeight 92 cm", "AirControl 0.4"];
    assert_read(text, &used, &["set on Reach", "set on Spin", "local variable"]);
}

#[test]
fn chains_and_named_constants_are_understood() {
    assert_read(
        "bUseControllerRotationPitch = bUseControllerRotationYaw = bUseControllerRotationRoll = false;
        Move->MaxFlySpeed = Move->MaxSwimSpeed =\n 250.f;
        Move->RotationRate = FRotator::ZeroRotator;",
        &["bUseControllerRotationYaw false", "MaxFlySpeed 250 cm/s", "MaxSwimSpeed 250 cm/s", "RotationRate 0°/s"],
        &[],
    );
}

#[test]
fn an_actor_s_scale_scales_its_capsule() {
    let size = |text: &str| {
        let params = paste(text).over(Params::default());
        [params.capsule_radius, params.capsule_half_height]
    };
    let component = |name: &str| {
        format!("Begin Object Name=\"{name}\"\nRelativeScale3D=(X=0.5,Y=0.5,Z=0.25)\nEnd Object\n")
    };
    let sized = "Begin Object Name=\"CollisionCylinder\"\nCapsuleRadius=30\nCapsuleHalfHeight=100\nEnd Object\n";
    assert_eq!(size(&(component("CollisionCylinder") + sized)), [15.0, 25.0]);
    assert_eq!(size(&(component("CharacterMesh0") + sized)), [30.0, 100.0]);
    assert_eq!(size("SetActorScale3D(FVector(2.f));"), [68.0, 176.0]);
}

#[test]
fn a_line_of_the_log_gives_its_location_and_no_other_vector() {
    let stuck = "LogCharacterMovement: A is stuck and failed to move! Velocity: X=5.00 Y=6.00 Z=0.00 \
        Location: X=-70.00 Y=8.00 Z=90.07 Normal: X=0.85 Y=0.30 Z=-0.44 PenetrationDepth:18.000";
    assert_read(stuck, &["Start -70, 8, 90.07"], &[]);
    assert_read("LogTemp: Velocity: X=5.00 Y=6.00 Z=0.00", &[], &[]);
}

#[test]
fn other_classes_lambdas_and_initialisers_do_not_hide_the_constructor() {
    let text = "ACoin::ACoin() { SetActorScale3D(FVector(3.f)); }
void ACoin::Take(ARunner* Runner) { Runner->GetCharacterMovement()->Mass = 1.f; }
void ARunner::Slow() { GetCharacterMovement()->AirControl = 0.f; }
URunnerMovement::URunnerMovement() { AirControl = 1.f; GroundFriction = 3.f; }
ARunner::ARunner() : Lives{3}, Coins{0}
{
    GetCharacterMovement()->AirControl = 0.5f;
    OnDeath.AddLambda([this](int32 Cause) { GetCharacterMovement()->AirControl = 0.1f; });
    GetCharacterMovement()->GravityScale = 2.f;
}";
    let used = ["GroundFriction 3 /s", "AirControl 0.5", "GravityScale 2"];
    assert_read(
        text,
        &used,
        &["It is in ACoin", "once its lambda is called", "once Slow is called"],
    );
}
