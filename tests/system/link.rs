//! The simulated link.

use sweeplab::net::{Conditions, Link};

const PACKETS: u32 = 20_000;

/// The delay in milliseconds of each copy of each packet.
fn delays(change: impl FnOnce(&mut Conditions)) -> Vec<Vec<f64>> {
    let mut conditions = Conditions::plain(100.0, 0.0, 0.0);
    change(&mut conditions);
    let mut link = Link::new(conditions, 5);
    (0..PACKETS)
        .map(|_| link.send(0.0, &[]).iter().map(|arrival| arrival * 1000.0).collect())
        .collect()
}

fn share(fates: &[Vec<f64>], test: impl Fn(&Vec<f64>) -> bool) -> f64 {
    fates.iter().filter(|fate| test(fate)).count() as f64 / f64::from(PACKETS)
}

#[test]
fn loss_keeps_its_share_alone_or_in_bursts() {
    for (loss, burst, run) in [(0.3, 0.0, 1.0 / 0.7), (0.3, 6.0, 6.0), (0.9, 2.0, 9.0)] {
        let fates = delays(|link| (link.loss, link.burst) = (loss, burst));
        let runs =
            fates.windows(2).filter(|pair| !pair[0].is_empty() && pair[1].is_empty()).count();
        let lost = share(&fates, Vec::is_empty);
        assert!((lost - loss).abs() < 0.02, "{lost}");
        assert!((lost * f64::from(PACKETS) / runs as f64 / run - 1.0).abs() < 0.1, "{runs} runs");
    }
    assert_eq!(share(&delays(|link| (link.loss, link.burst) = (1.0, 3.0)), Vec::is_empty), 1.0);
}

#[test]
fn jitter_duplicates_and_reordering_have_their_stated_sizes() {
    let jittered = delays(|link| link.jitter_ms = 40.0);
    assert_eq!(share(&jittered, |fate| (100.0..140.0).contains(&fate[0])), 1.0);
    assert!((share(&jittered, |fate| fate[0] < 110.0) - 0.25).abs() < 0.02);
    assert!(
        (share(&delays(|link| link.duplicate = 0.1), |fate| fate.len() == 2) - 0.1).abs() < 0.01
    );
    assert!(
        (share(&delays(|link| link.reorder = 0.2), |fate| fate[0] == 150.0) - 0.2).abs() < 0.02
    );
}

#[test]
fn packets_come_out_in_order_of_arrival_and_never_early() {
    let mut link = Link::new(Conditions::plain(2000.0, 0.0, 0.0), 0);
    link.send(0.0, b"slow");
    link.conditions.latency_ms = 10.0;
    link.send(1.0, b"fast");
    let got = [1.005, 1.01, 1.99, 2.0].map(|now| link.receive(now));
    assert_eq!(got, [None, Some(b"fast".to_vec()), None, Some(b"slow".to_vec())]);
}

#[test]
fn an_ordered_link_bunches_packets_and_loses_only_its_share() {
    for name in ["average", "bad"] {
        let &(_, conditions) =
            Conditions::PRESETS.iter().find(|(known, _)| *known == name).unwrap();
        let mut link = Link::new(conditions, 3);
        let (mut arrivals, longest) =
            (Vec::new(), (conditions.latency_ms + conditions.jitter_ms) / 1000.0);
        for number in 0..PACKETS {
            let now = f64::from(number) / 60.0;
            arrivals.extend(
                link.send(now, &number.to_le_bytes())
                    .into_iter()
                    .inspect(|at| assert!(at - now <= longest)),
            );
        }
        assert!(arrivals.is_sorted() && arrivals.windows(2).any(|pair| pair[0] == pair[1]));
        let received: Vec<_> = std::iter::from_fn(|| link.receive(1e6))
            .map(|bytes| u32::from_le_bytes(bytes.try_into().unwrap()))
            .collect();
        let lost = 1.0 - received.len() as f64 / f64::from(PACKETS);
        assert!(received.is_sorted() && (lost - conditions.loss).abs() < 0.005, "{name}: {lost}");
    }
}
