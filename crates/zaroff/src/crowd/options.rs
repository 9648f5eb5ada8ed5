use zaroff_core::Result;
use zaroff_surface::crowd::Settings;

/// What all walkers of a [`Crowd`](super::Crowd) share. A value out of range is reported by
/// [`Crowd::new`](super::Crowd::new).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrowdOptions(Settings);

impl Default for CrowdOptions {
    fn default() -> Self {
        Self(Settings::USUAL)
    }
}

impl CrowdOptions {
    /// Says whether paths are straightened, as is the default.
    #[must_use]
    pub fn with_straightening(mut self, straighten: bool) -> Self {
        self.0.shaping.straighten = straighten;
        self
    }

    /// Sets the metres, up to 100, by which paths are moved away from edges. The default is 0.3.
    #[must_use]
    pub fn with_margin(mut self, margin: f64) -> Self {
        self.0.shaping.margin = margin as f32;
        self
    }

    /// Sets the metres to each side of its path, up to 100, in which a walker may keep to a lane of
    /// its own. The default is 1. With 0, it always makes for the line again.
    #[must_use]
    pub fn with_corridor(mut self, width: f64) -> Self {
        self.0.shaping.corridor = width as f32;
        self
    }

    /// Sets the metres between two bodies, from 0.1 to 1,000, beyond which they take no notice of
    /// each other. The default is 3.
    #[must_use]
    pub fn with_range(mut self, range: f64) -> Self {
        self.0.range = range as f32;
        self
    }

    /// Sets how many of its nearest neighbours a walker steers round, from 1 to 32. The default is 8.
    /// It does not walk into the rest either.
    #[must_use]
    pub fn with_neighbours(mut self, count: usize) -> Self {
        self.0.neighbours = count;
        self
    }

    /// Sets the seconds ahead, from 0.1 to 100, that a collision is avoided. The default is 2.
    #[must_use]
    pub fn with_horizon(mut self, seconds: f64) -> Self {
        self.0.horizon = seconds as f32;
        self
    }

    /// Says whether walkers keep right and give way to whoever has been held up longest, as is the
    /// default. Without that, velocity obstacles alone steer them, and a passage for one is slow to
    /// clear.
    #[must_use]
    pub fn with_manners(mut self, manners: bool) -> Self {
        self.0.manners = manners;
        self
    }

    /// Says whether a shut door stops a walker until the surface has it open. By default walkers pass
    /// as if they opened it. A locked door stops them whatever they believe, but for one who is
    /// already in the doorway, who can leave it by either side.
    #[must_use]
    pub fn with_waiting_at_doors(mut self, wait: bool) -> Self {
        self.0.waits_at_doors = wait;
        self
    }

    /// Lets one step search for at most this many new goals, at least 1, while other walkers wait
    /// their turn. By default there is no limit. With one, a walker's orders can delay another.
    #[must_use]
    pub fn with_searches_per_step(mut self, count: usize) -> Self {
        self.0.searches = count as u64;
        self
    }

    pub(super) fn settings(&self) -> Result<Settings> {
        self.0.check().map(|()| self.0)
    }
}
