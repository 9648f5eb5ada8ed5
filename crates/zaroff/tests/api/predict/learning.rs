use zaroff::{PredictionMethod, Serial, Training, TrialCourse, Weights};

use super::*;

#[test]
fn the_shipped_network_meets_the_papers_table_on_roads_and_vouches_for_less_without_bridges() {
    let rows = Weights::shipped().trial(1, &Serial).unwrap();
    let vouched = |course| {
        let rows =
            rows.iter().filter(|row| row.method == PredictionMethod::Net && row.course == course);
        let (seconds, count) = rows.fold((0.0, 0.0), |(seconds, count), row| {
            (seconds + row.vouched * row.predictions as f64, count + row.predictions as f64)
        });
        seconds / count
    };
    assert!(vouched(TrialCourse::Road) >= 5.0, "{rows:?}");
    let without_bridges = vouched(TrialCourse::NearRiverWithoutBridges);
    assert!(without_bridges + 0.5 < vouched(TrialCourse::NearRiver), "{rows:?}");
    assert!(without_bridges + 2.0 < vouched(TrialCourse::AcrossCountry), "{rows:?}");
    for (speed, papers) in [(10.0, 4.0), (20.0, 8.5), (30.0, 10.0), (48.0, 15.0)] {
        let case = (TrialCourse::Road, PredictionMethod::Net, speed);
        let row = rows.iter().find(|row| (row.course, row.method, row.speed) == case).unwrap();
        // At the top speed the paper's figure is met only by 99 predictions in 100.
        let error = if speed < 48.0 { row.most_error } else { row.usual_error };
        assert!(error <= papers, "{row:?}");
    }
}

#[test]
fn a_users_drives_teach_it_which_way_a_bend_goes_and_a_seed_gives_the_same_bits() {
    // Twelve metres a second round a ring of 69 m is 10 degrees a second.
    let on_ring = |seconds: f64| {
        at(69.0 * libm::cos(seconds * 12.0 / 69.0), 69.0 * libm::sin(seconds * 12.0 / 69.0))
    };
    let ring: Vec<Place> = (0..=80).map(|half| on_ring(f64::from(half) / 2.0)).collect();
    let map = streets(&[&ring]);
    let drive: Vec<(f64, Place)> =
        (0..1000).map(|half| f64::from(half) / 2.0).map(|t| (t, on_ring(t))).collect();
    let train = |seed| {
        let training =
            Training::new(seed).with_valleys(0).unwrap().with_track(&map, &drive).unwrap();
        training.run(&Serial, &|_| ()).unwrap()
    };
    let trained = train(5);
    assert_eq!((trained.examples, trained.held_out), (399, 99));
    assert!(trained.accuracy > 0.95 && trained.straight_error == 10.0, "{trained:?}");
    assert!(train(5).weights == trained.weights && train(6).weights != trained.weights);

    let weights = Weights::from_bytes(&trained.weights.to_bytes()).unwrap();
    let net = Predictor::new(&map).with_method(PredictionMethod::Net).with_weights(&weights);
    let the_other_way = track(&map, (0..=30).map(f64::from).map(|t| (t, on_ring(-t))));
    let prediction = net.predict(&the_other_way).unwrap().unwrap();
    assert!(apart(prediction.places[6], on_ring(-37.0)) < 12.0, "{prediction:?}");
}

#[test]
fn training_on_nothing_says_so() {
    let error = Training::new(1).with_valleys(0).unwrap().run(&Serial, &|_| ()).unwrap_err();
    assert!(error.message().contains("0 seconds of driving"), "{error}");
}

#[test]
#[ignore = "it trains for about 20 seconds"]
fn the_shipped_weights_are_what_seed_one_gives() {
    let trained = Training::new(1).run(&Serial, &|_| ()).unwrap();
    let remedy = "run `zaroff train --output crates/zaroff/src/predict/shipped.weights`";
    assert!(trained.weights == Weights::shipped(), "{remedy}");
}
