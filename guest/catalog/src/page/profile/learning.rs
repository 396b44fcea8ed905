//! Adds one product page to a profile, and says which earlier readings the profile now overturns.

use super::encoding::letters;
use super::observation::{Observation, Sight};
use super::{MAX_COUNT, MAX_SPOTS, Profile, Spot, UnitVote};
use crate::wit::product_extractor::Lesson;

/// What a reading rests on. A reading is overturned once the profile denies one of its premises.
#[derive(Clone, Copy)]
enum Premise {
    IsNotFrame(u32),
    IsNotPricePlace(u32),
    GuidesRightly(u32),
    UnitIsUnknown,
    MarkupUnitIsUnknown,
}

impl Profile {
    /// Learns from a page, and gives the host the new profile with what this reading took for granted.
    pub fn lesson_of(mut self, page: &Observation) -> Lesson {
        let (premises, denied_before) = (self.premises(page), words(self.denied()));
        // What was denied already cannot have misled this reading.
        let premises: Vec<_> = words(premises).into_iter().filter(|word| !denied_before.contains(word)).collect();
        self.learn(page);
        Lesson { profile: self.encode(), premises, overturned: words(self.denied()) }
    }

    fn premises(&self, page: &Observation) -> Vec<Premise> {
        let mut premises = Vec::new();
        for sight in &page.sights {
            let spot = self.spot(sight.place);
            if spot.is_some_and(|spot| spot.is_frame() || spot.is_price_place()) {
                premises.push(Premise::GuidesRightly(sight.place));
            } else if sight.is_confirmed.is_none() && sight.is_used {
                premises.push(Premise::IsNotFrame(sight.place));
            }
            if sight.is_confirmed.is_none() && !sight.is_used {
                premises.push(Premise::IsNotPricePlace(sight.place));
            }
        }
        premises.extend(page.lacks_unit.then_some(Premise::UnitIsUnknown));
        premises.extend(page.lacks_markup_unit.then_some(Premise::MarkupUnitIsUnknown));
        premises
    }

    fn denied(&self) -> Vec<Premise> {
        let of_spot = |spot: &Spot| match () {
            () if spot.is_frame() => Some(Premise::IsNotFrame(spot.place)),
            () if spot.is_price_place() => Some(Premise::IsNotPricePlace(spot.place)),
            () => spot.has_guided.then_some(Premise::GuidesRightly(spot.place)),
        };
        let of_units =
            [self.unit().map(|_| Premise::UnitIsUnknown), self.markup_unit().map(|_| Premise::MarkupUnitIsUnknown)];
        self.spots.iter().map(of_spot).chain(of_units).flatten().collect()
    }

    fn learn(&mut self, page: &Observation) {
        for spot in &mut self.spots {
            spot.absent += u8::from(page.sights.iter().all(|sight| sight.place != spot.place));
        }
        page.sights.iter().for_each(|sight| self.see(sight));
        // A shop may sell everything at one price. So an amount that never changes is distrusted only if another amount
        // does change, or if a page did not show it as a price tag beside a buy button.
        let amounts = || page.sights.iter().filter(|sight| sight.is_plausible_price);
        let has_varying_amount = amounts().any(|sight| self.spot(sight.place).is_some_and(Spot::varies));
        for spot in &mut self.spots {
            spot.is_doubted |= has_varying_amount && amounts().any(|sight| sight.place == spot.place);
            spot.has_guided |= spot.is_frame() || spot.is_price_place();
            spot.fade();
        }
        self.unit.count(page.unit);
        self.markup_unit.count(page.markup_unit);
    }

    fn see(&mut self, sight: &Sight) {
        let known = self.spots.iter().position(|spot| spot.place == sight.place);
        let index =
            known.unwrap_or_else(|| self.add(Spot { place: sight.place, value: sight.value, ..Spot::default() }));
        let spot = &mut self.spots[index];
        if spot.value == sight.value {
            spot.same += 1;
        } else {
            (spot.value, spot.changed) = (sight.value, spot.changed + 1);
        }
        spot.confirmed += u8::from(sight.is_confirmed == Some(true));
        spot.refuted += u8::from(sight.is_confirmed == Some(false));
        spot.is_doubted |= sight.is_doubted || sight.is_confirmed == Some(false);
    }

    /// A full profile gives up the spot that has told the least.
    fn add(&mut self, spot: Spot) -> usize {
        if self.spots.len() == MAX_SPOTS {
            let worth = |spot: &Spot| (spot.has_guided, i16::from(spot.same + spot.changed) - i16::from(spot.absent));
            let least = (0..MAX_SPOTS).min_by_key(|&index| worth(&self.spots[index])).unwrap_or_default();
            self.spots.remove(least);
        }
        self.spots.push(spot);
        self.spots.len() - 1
    }
}

impl UnitVote {
    fn count(&mut self, code: Option<&'static str>) {
        match code {
            None => {}
            Some(_) if self.lead == 0 || code == self.code => {
                (self.code, self.lead) = (code, self.lead.min(MAX_COUNT) + 1)
            }
            Some(_) => self.lead -= 1,
        }
    }
}

fn words(premises: Vec<Premise>) -> Vec<String> {
    let word = |premise: Premise| {
        let (kind, place) = match premise {
            Premise::IsNotFrame(place) => (0, place),
            Premise::IsNotPricePlace(place) => (1, place),
            Premise::GuidesRightly(place) => (2, place),
            Premise::UnitIsUnknown => (3, 0),
            Premise::MarkupUnitIsUnknown => (4, 0),
        };
        letters(&(place << 3 | kind).to_le_bytes()[..3])
    };
    premises.into_iter().map(word).collect()
}
