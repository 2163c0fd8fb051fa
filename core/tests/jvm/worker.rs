//! The life of a worker: requests, errors, death and tidiness.

use std::thread;

use unitgen_core::run::{Cancel, Cancelled};
use unitgen_core::worker::{Died, Encoder, Opcode, Purpose, Slots, Worker};

use crate::project::{Project, jdks};

fn prepare(framework: &str) -> Encoder {
    let mut request = Encoder::new(Opcode::PrepareTests);
    request.string(framework);
    request
}

#[test]
fn large_requests_in_flight_are_answered_in_order_and_errors_are_survived() {
    for jdk in jdks() {
        let project = Project::new(&jdk, &[]);
        let mut worker = Worker::start(&project.run(), Purpose::Search).unwrap();
        // Each error quotes the name, so the replies are as large as the requests.
        let names = ["é", "ß", "€"].map(|letter| letter.repeat(20_000));
        for name in &names {
            worker.send(prepare(name)).unwrap();
        }
        for name in &names {
            let error = worker.receive().unwrap_err();
            assert!(!error.is::<Died>() && error.to_string().contains(name), "{error:.500}");
        }
        assert!(project.log().contains("worker guards: "));
        drop(worker);
        assert!(project.leftovers().is_empty());
    }
}

#[test]
fn a_jvm_that_dies_is_quoted() {
    let mut project = Project::new(&jdks()[0], &[]);
    project.jvm.agent_jar = project.write("broken.jar", "not a jar");
    let reply = Worker::start(&project.run(), Purpose::Gate).and_then(|mut worker| worker.call(prepare("Jupiter")));
    let error = reply.unwrap_err();
    assert!(error.is::<Died>() && error.to_string().contains("agent.jar"), "{error}");
}

#[test]
fn cancelling_ends_the_wait_for_a_reply() {
    let project = Project::new(&jdks()[0], &[]);
    let mut worker = Worker::start(&project.run(), Purpose::Search).unwrap();
    thread::scope(|scope| {
        let waiting = scope.spawn(move || worker.receive());
        project.cancel.request();
        assert!(waiting.join().unwrap().unwrap_err().is::<Cancelled>());
    });
}

#[test]
fn slots_in_one_folder_share_their_limit() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = [(); 2].map(|()| Slots::new(folder.path(), 2).unwrap());
    // A cancelled run takes a slot only if it need not wait.
    let impatient = Cancel::default();
    impatient.request();
    let (first, _second) = (ours.take(&impatient).unwrap(), theirs.take(&impatient).unwrap());
    assert!(theirs.take(&impatient).is_err_and(|error| error.is::<Cancelled>()));
    drop(first);
    assert!(theirs.take(&Cancel::default()).is_ok());
}
