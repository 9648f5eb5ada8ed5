//! A runner's state by names, so that it outlives changes to the rules and to this code.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::plan::{Candidate, Plan};
use super::{Mail, Parent, Phase, Runner};
use crate::code::{Set, Value, bit, members};

/// Everything about a [`Runner`] but its rules, for any serde format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved<A> {
    pub(super) time: f64,
    pub(super) nets: Vec<SavedNet<A>>,
    /// The nets that have ended in failure.
    pub(super) failed: Vec<String>,
    pub(super) variables: BTreeMap<String, f64>,
    pub(super) timers: BTreeMap<String, f64>,
    pub(super) mail: BTreeMap<String, Mail>,
    pub(super) asking: bool,
    pub(super) stirred: Vec<String>,
    pub(super) looping: Vec<String>,
    pub(super) deadlocked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedNet<A> {
    pub net: String,
    pub state: String,
    pub phase: Phase,
    pub since: f64,
    pub fresh: Vec<String>,
    /// A list of one or none, since some formats cannot tell `Some(())` from `None`.
    pub action: Vec<A>,
    pub parent: Option<String>,
    pub called: bool,
    pub fired: Option<SavedFiring>,
    pub plan: Vec<SavedTask>,
    pub menu: Vec<SavedWay>,
    pub chosen: Option<SavedWay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedFiring {
    pub from: String,
    pub to: String,
    pub when: String,
    pub time: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedTask {
    pub task: String,
    pub arguments: Vec<SavedValue>,
    pub begun: bool,
    pub way: Option<SavedWay>,
    pub step: usize,
    pub acted: bool,
    pub tried: Vec<SavedWay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedValue {
    Number(f64),
    Word(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedWay {
    pub method: String,
    pub option: Option<f64>,
}

impl<A: Clone> Runner<A> {
    /// Its state between two ticks, from which [`restore`](Self::restore) goes on exactly.
    pub fn save(&self) -> Saved<A> {
        let (rules, owner) = (&self.rules, &self.owner);
        let names = |nets: Set| members(nets).map(|net| rules.nets[net].name.clone()).collect();
        let failed = owner.threads.iter().enumerate().filter(|(_, thread)| thread.failed);
        let variables = rules.variables().map(|(name, _)| name.to_owned());
        let timers = rules.timers.iter().zip(&owner.timers);
        let mail = rules.messages.iter().zip(&owner.mail).filter(|(_, mail)| mail.received > 0);
        Saved {
            time: owner.time,
            nets: members(owner.running).map(|net| self.save_net(net)).collect(),
            failed: names(failed.fold(0, |set, (net, _)| set | bit(net))),
            variables: variables.zip(owner.variables.iter().copied()).collect(),
            timers: timers.filter_map(|(name, end)| Some((name.clone(), (*end)?))).collect(),
            mail: mail.map(|(name, mail)| (name.clone(), *mail)).collect(),
            asking: owner.asking,
            stirred: names(owner.stirred),
            looping: names(owner.looping),
            deadlocked: names(owner.deadlocked),
        }
    }

    /// A hash of all that [`save`](Self::save) gives. To keep its state in memory, clone it.
    pub fn hash(&self) -> u64
    where
        A: Serialize,
    {
        zaroff_core::hash_of(&self.save())
    }

    fn save_net(&self, index: usize) -> SavedNet<A> {
        let (net, thread) = (&self.rules.nets[index], &self.owner.threads[index]);
        let plan = thread.plan.as_deref();
        let last = plan.and_then(|plan| Some((plan, plan.frames.last()?.task)));
        SavedNet {
            net: net.name.clone(),
            state: net.states[thread.state].name.clone(),
            phase: thread.phase,
            since: thread.since,
            fresh: members(thread.fresh)
                .map(|message| self.rules.messages[message].clone())
                .collect(),
            action: thread.action.iter().cloned().collect(),
            parent: thread.parent.net().map(|parent| self.rules.nets[parent].name.clone()),
            called: matches!(thread.parent, Parent::Caller(_)),
            fired: self.fired(index).map(|f| SavedFiring {
                from: f.from,
                to: f.to,
                when: f.when,
                time: f.time,
            }),
            plan: plan.map(|plan| self.save_plan(plan)).unwrap_or_default(),
            menu: last.map(|(plan, task)| self.save_ways(task, &plan.menu)).unwrap_or_default(),
            chosen: last
                .and_then(|(plan, task)| self.save_ways(task, plan.chosen.as_slice()).pop()),
        }
    }

    fn save_plan(&self, plan: &Plan) -> Vec<SavedTask> {
        let ends =
            plan.frames.iter().skip(1).map(|next| next.first_tried).chain([plan.tried.len()]);
        let value = |value: &Value| match *value {
            Value::Number(number) => SavedValue::Number(number),
            Value::Word(word) => SavedValue::Word(self.rules.words[word].clone()),
        };
        let tasks = plan.frames.iter().zip(ends).map(|(frame, end)| {
            let task = &self.rules.tasks[frame.task];
            SavedTask {
                task: task.name.clone(),
                arguments: frame.locals[..task.parameters.len()].iter().map(value).collect(),
                begun: frame.begun,
                way: self.save_ways(frame.task, frame.way.as_slice()).pop(),
                step: frame.step,
                acted: frame.acted,
                tried: self.save_ways(frame.task, &plan.tried[frame.first_tried..end]),
            }
        });
        tasks.collect()
    }

    fn save_ways(&self, task: usize, ways: &[Candidate]) -> Vec<SavedWay> {
        let name = |way: &Candidate| self.rules.tasks[task].methods[way.method].name.clone();
        ways.iter().map(|way| SavedWay { method: name(way), option: way.option }).collect()
    }
}
