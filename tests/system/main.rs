//! Tests of everything around movement: files, the command line, the network and navigation.

mod account;
mod authoring;
mod authority;
mod budget;
mod changing_world;
mod cli;
mod convergence;
mod determinism;
mod events;
mod explain;
mod foreign;
mod format;
mod frozen;
mod game_code;
mod hunt;
mod hunt_indoors;
mod limits;
mod link;
mod manual;
mod minimize;
mod navigation;
mod network_guards;
mod network_params;
mod owner;
mod pins;
mod presets;
mod proxies;
mod reach;
mod recorder;
mod replay;
mod rpcs;
mod schema;
mod server;
mod shapes;
mod support;

#[path = "../../examples/udp.rs"]
mod udp;

#[path = "../../examples/wall_run.rs"]
mod wall_run;

#[test]
fn peers_agree_over_real_udp() {
    udp::main().unwrap();
}
