//! Runs a game in real time for the page that connected last.

use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use zaroff::ErrorKind;

use super::messages::{Order, Seat, Told};
use super::server::{Player, Server};
use super::table::{Table, Venue};
use super::watch::Watch;
use super::{Args, Game};
use crate::{Context, Failure, Result};

const FASTEST: f64 = 8.0;
/// Seconds of the game that may be owed. A machine that cannot keep up plays slower.
const MOST_OWED: f64 = 0.25;
const NAP: Duration = Duration::from_millis(4);

pub struct Host<'a> {
    args: &'a Args,
    context: &'a Context,
    venue: Venue,
    watch: Watch,
    /// Why the files could not be read again. The game goes on as they were before.
    fault: Option<String>,
    player: Option<Player>,
    seat: Seat,
    table: Option<Box<dyn Table>>,
    speed: f64,
    owed: f64,
}

impl<'a> Host<'a> {
    pub fn new(game: Game, args: &'a Args, context: &'a Context) -> Result<Self> {
        let venue = Venue::read(game, args, context)?;
        let (watch, seat) = (Watch::new(venue.files()), Seat::Nobody);
        let (fault, player, table) = (None, None, None);
        Ok(Self { args, context, venue, watch, fault, player, seat, table, speed: 0.0, owed: 0.0 })
    }

    pub fn run(mut self, server: &Server) -> ! {
        let mut last = Instant::now();
        loop {
            let wait = if self.player.is_some() { NAP } else { 25 * NAP };
            if let Ok(player) = server.players.recv_timeout(wait) {
                (self.player, self.table) = (Some(player), None);
                self.sit(Seat::Nobody);
            }
            if self.watch.has_changed() {
                self.reload();
            }
            self.take_orders();
            let seconds = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64();
            if let Err(failure) = self.play(seconds) {
                self.table = None;
                self.complain(&failure);
            }
        }
    }

    fn take_orders(&mut self) {
        while let Some(player) = &self.player {
            match player.orders.try_recv() {
                Ok(Order::Sit { seat }) => self.sit(seat),
                Ok(Order::Pace { speed }) => self.speed = speed.clamp(0.0, FASTEST),
                Ok(order) => {
                    let obeyed = self.table.as_mut().map(|table| table.obey(order, self.context));
                    if let Some(Err(failure)) = obeyed {
                        self.complain(&failure);
                    }
                }
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => (self.player, self.table) = (None, None),
            }
        }
    }

    fn play(&mut self, seconds: f64) -> Result<()> {
        let Some(table) = &mut self.table else { return Ok(()) };
        self.owed = (self.owed + seconds * self.speed).min(MOST_OWED * self.speed.max(1.0));
        while self.owed > 0.0 {
            self.owed -= table.step(self.venue.level(), self.context)?;
        }
        let lines = table.take_lines();
        self.send(lines);
        Ok(())
    }

    /// Sets the game up afresh, paused until the page has drawn it. Where that seat is not to be had,
    /// the player is asked to choose again.
    fn sit(&mut self, seat: Seat) {
        if self.player.is_none() {
            return;
        }
        match self.venue.open(&seat, self.args, self.context) {
            Ok(mut opened) => {
                let seated = Told::Seated { seat: &seat, offers: &opened.offers }.line();
                let text = self.fault.clone().or(opened.no_game.as_ref().map(describe));
                let problem = Told::Problem { text: text.as_deref() }.line();
                self.send(seated + &opened.table.take_lines() + &problem);
                (self.seat, self.table, self.speed, self.owed) =
                    (seat, Some(opened.table), 0.0, 0.0);
            }
            Err(failure) => {
                let is_gone =
                    matches!(&failure, Failure::Input(e) if e.kind() == ErrorKind::NotFound);
                if is_gone && seat != Seat::Nobody {
                    self.sit(Seat::Nobody);
                }
                self.complain(&failure);
            }
        }
    }

    fn reload(&mut self) {
        match Venue::read(self.venue.game, self.args, self.context) {
            Ok(venue) => {
                self.watch.include(venue.files());
                (self.venue, self.fault) = (venue, None);
                self.sit(self.seat.clone());
            }
            Err(failure) => {
                // The fault may be in a file that has only now been named.
                if let Failure::Input(error) = &failure {
                    self.watch.include(error.file().map(Into::into));
                }
                self.fault = Some(describe(&failure));
                self.complain(&failure);
            }
        }
    }

    fn complain(&self, failure: &Failure) {
        let text = describe(failure);
        self.context.warn(&text);
        self.send(Told::Problem { text: Some(&text) }.line());
    }

    fn send(&self, lines: String) {
        if let Some(player) = self.player.as_ref().filter(|_| !lines.is_empty()) {
            // If the page has gone, its orders end too.
            _ = player.lines.send(lines);
        }
    }
}

fn describe(failure: &Failure) -> String {
    match failure {
        Failure::Input(error) => error.to_string(),
        Failure::Usage(error) => error.to_string(),
        Failure::ClosedPipe => "the output was closed".into(),
    }
}
