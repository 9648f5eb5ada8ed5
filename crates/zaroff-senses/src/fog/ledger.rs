//! What each team sees and has seen, by texel: a voxel, or one side of a site on the surface.

use zaroff_core::hash_of;

use crate::bits::bits_in;

/// Texels come in pages of this many.
pub(super) const PAGE: usize = 64;
const NEVER: f32 = f32::NEG_INFINITY;

/// The texels of one page that a look shows. A look is a list of these, in the order of the pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Seen {
    pub page: u32,
    pub texels: u64,
}

/// A team's knowledge of one texel. More recent knowledge is greater.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Knowledge {
    Never,
    /// When it was last seen, in the fog's seconds.
    Seen(f32),
    Visible,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct Page {
    #[serde(with = "texels")]
    watchers: [u32; PAGE],
    #[serde(with = "texels")]
    last_seen: [f32; PAGE],
    touched: Moment,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Moment {
    pub update: u64,
    pub time: f64,
}

/// One team's map. It holds only the pages of which it has seen something.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Ledger {
    pages: Vec<Option<Box<Page>>>,
}

impl Ledger {
    fn page(&self, page: usize) -> Option<&Page> {
        self.pages.get(page)?.as_deref()
    }

    fn page_mut(&mut self, page: usize, now: Moment) -> &mut Page {
        if page >= self.pages.len() {
            self.pages.resize(page + 1, None);
        }
        let blank =
            || Box::new(Page { watchers: [0; PAGE], last_seen: [NEVER; PAGE], touched: now });
        let page = self.pages[page].get_or_insert_with(blank);
        page.touched = now;
        page
    }

    #[inline]
    pub fn get(&self, texel: u32) -> Knowledge {
        let index = texel as usize % PAGE;
        match self.page(texel as usize / PAGE) {
            Some(page) if page.watchers[index] > 0 => Knowledge::Visible,
            Some(page) if page.last_seen[index] > NEVER => Knowledge::Seen(page.last_seen[index]),
            _ => Knowledge::Never,
        }
    }

    /// When a page last changed, if it ever has.
    pub fn touched(&self, page: usize) -> Option<Moment> {
        self.page(page).map(|page| page.touched)
    }

    /// Swaps one look for another, at the cost of their difference. What only the `old` one showed
    /// was last seen `now`.
    pub fn exchange(&mut self, mut old: &[Seen], mut new: &[Seen], now: Moment) {
        while let Some(page) = old.first().into_iter().chain(new.first()).map(|s| s.page).min() {
            let take = |list: &mut &[Seen]| match list.split_first() {
                Some((first, rest)) if first.page == page => {
                    *list = rest;
                    first.texels
                }
                _ => 0,
            };
            let (was, is) = (take(&mut old), take(&mut new));
            if was != is {
                let page = self.page_mut(page as usize, now);
                bits_in(is & !was).for_each(|index| page.watchers[index] += 1);
                for index in bits_in(was & !is) {
                    page.watchers[index] -= 1;
                    page.last_seen[index] = now.time as f32;
                }
            }
        }
    }

    /// Wipes `pages`, which nobody watches, but for the memories that move from one texel to another.
    pub fn reassign(&mut self, pages: &[u32], moves: &[[u32; 2]], now: Moment) {
        let memory = |&[from, to]: &[u32; 2]| {
            let time = self.page(from as usize / PAGE)?.last_seen[from as usize % PAGE];
            (time > NEVER).then_some((to as usize, time))
        };
        let kept: Vec<_> = moves.iter().filter_map(memory).collect();
        for &page in pages {
            if self.page(page as usize).is_some() {
                self.page_mut(page as usize, now).last_seen = [NEVER; PAGE];
            }
        }
        for (texel, time) in kept {
            self.page_mut(texel / PAGE, now).last_seen[texel % PAGE] = time;
        }
    }

    /// A hash of what the team knows, in whatever order the pages were made.
    pub fn hash(&self) -> u64 {
        let is_blank = |page: &Page| page.watchers == [0; PAGE] && page.last_seen == [NEVER; PAGE];
        let pages = self.pages.iter().flatten().filter(|page| !is_blank(page));
        let hashes = pages.map(|page| hash_of(&(&page.watchers[..], &page.last_seen[..])));
        hashes.fold(0, u64::wrapping_add)
    }

    /// Whether it has no more than so many pages, and its watchers are those of these looks.
    pub fn agrees_with<'a>(&self, pages: usize, looks: impl Iterator<Item = &'a [Seen]>) -> bool {
        let mut recount = Self::default();
        looks.for_each(|look| recount.exchange(&[], look, Moment::default()));
        let watchers =
            |ledger: &Self, page| ledger.page(page).map_or([0; PAGE], |own| own.watchers);
        let count = self.pages.len().max(recount.pages.len());
        count <= pages && (0..count).all(|page| watchers(self, page) == watchers(&recount, page))
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.pages[..]) + self.pages.iter().flatten().count() * size_of::<Page>()
    }
}

/// Serde knows no arrays as long as a page.
mod texels {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::PAGE;

    pub fn serialize<S: Serializer>(page: &[impl Serialize], to: S) -> Result<S::Ok, S::Error> {
        page.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
        from: D,
    ) -> Result<[T; PAGE], D::Error> {
        Vec::deserialize(from)?
            .try_into()
            .map_err(|_| D::Error::custom("a page has the wrong size"))
    }
}
