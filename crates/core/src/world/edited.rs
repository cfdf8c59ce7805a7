//! `Edited`: what a world's edits add to its stages, and how much of that a successor shares.

use std::sync::{Arc, OnceLock};

use super::{
    edit::{
        Edit, Waypoint,
        images::Placing,
        list::{Edits, Rules},
        pieces::Layout,
    },
    stages::Stages,
    units::{Height, Position},
};
use crate::{
    edit::{digs::DigField, table::EditTable},
    road::{self, Line},
    water::drainage::cell::CellSize,
};

/// A road's middle line, once it has been looked for. It is empty if there is no way.
type RoadCell = Arc<OnceLock<Line>>;

#[derive(Debug)]
pub struct Edited {
    /// The same world without edits.
    pub origin: Arc<Stages>,
    /// The same world with only the `early` edits, whose erosion this one shares. That world itself has `None`.
    pub(super) base: Option<Arc<Stages>>,
    /// The edits that apply before the erosion, and those that apply after it. Those begin with the pads of any starts.
    early: Vec<Edit>,
    late: Vec<Edit>,
    pub(super) rules: Rules,
    /// One for each road.
    roads: Vec<RoadCell>,
    /// It is made on first use, because a path meets the eroded ground.
    table: OnceLock<Arc<EditTable>>,
}

fn is_road(edit: &Edit) -> bool {
    matches!(edit.plain(), Edit::Road { .. })
}

impl Edited {
    /// Whether its table can be made with no search for a road.
    pub(super) fn is_ready(&self) -> bool {
        self.roads.iter().all(|road| road.get().is_some())
    }

    /// Its roads. Each is laid as it is reached, if it has not been. `own` are the stages that it is a part of.
    pub(super) fn roads<'a>(&'a self, own: &'a Stages) -> impl Iterator<Item = &'a Line> {
        // Each is laid on the world of the edits before it, which shares what it can with the last such world.
        let mut last: Option<Stages> = None;
        let briefs = (0..).zip(&self.late).filter_map(|(place, edit)| match *edit.plain() {
            Edit::Road { from, to, width, grade } => Some((place, [from, to], width, grade)),
            _ => None,
        });
        briefs.zip(&self.roads).map(move |((place, ends, width, grade), road)| {
            road.get_or_init(|| {
                let earlier: Vec<&Stages> = [own].into_iter().chain(&last).collect();
                let before = Stages::edited(&self.origin, [&self.early, &self.late[..place]], self.rules, &earlier);
                road::lay(last.insert(before), ends, width, grade).unwrap_or_default()
            })
        })
    }

    #[inline(always)]
    pub(super) fn table(&self, own: &Stages) -> &Arc<EditTable> {
        self.table.get_or_init(|| {
            let roads = self.roads(own);
            self.lay(own, roads.map(Some), self.base.as_deref()).into()
        })
    }

    /// Its table with some of its roads, over the erosion of some stages.
    fn lay<'a>(
        &self,
        own: &Stages,
        mut roads: impl Iterator<Item = Option<&'a Line>>,
        eroded: Option<&Stages>,
    ) -> EditTable {
        let waypoint = |&(at, height): &(Position, i32)| Waypoint { at, height: Some(Height(height)) };
        let road = || roads.next().flatten().into_iter().flatten().map(waypoint).collect();
        let ground = |at, is_early: bool| match eroded.filter(|_| !is_early) {
            Some(base) => base.eroded_height(at),
            None => own.source.at(&mut own.site(at), false).terrain.height,
        };
        let placing = Placing::of(own.source.config.fold, &self.late);
        let pads = if self.late.is_empty() { Vec::new() } else { own.pads(eroded) };
        Layout::new(
            self.early.iter().chain(&pads).chain(&self.late[pads.len()..]),
            (self.rules, own.cell(), placing),
            road,
        )
        .table(own.source.config.scale, ground)
    }

    /// The late edits up to the last one that moves water.
    fn draining(&self, cell: CellSize) -> &[Edit] {
        let fold = &self.origin.source.config.fold;
        &self.late[..self.late.iter().rposition(|edit| edit.drains(self.rules, cell, fold)).map_or(0, |last| last + 1)]
    }
}

impl Stages {
    fn cell(&self) -> CellSize {
        self.water_settings.map_or(CellSize::STANDARD, |settings| settings.grid.cell)
    }

    /// These stages with other edits. They have no digs, and have not been asked for their id.
    fn with(&self, edited: Option<Arc<Edited>>) -> Self {
        Self { edited, digs: DigField::default(), dug_table: OnceLock::new(), id: OnceLock::new(), ..self.clone() }
    }

    /// A world's `origin` with early and late edits. It shares the erosion, the roads and the water of `earlier` stages of
    /// that origin, where their edits give the same.
    fn edited(origin: &Arc<Self>, [early, late]: [&[Edit]; 2], rules: Rules, earlier: &[&Self]) -> Self {
        let is_alike = |edited: &Edited| edited.early == early && edited.rules == rules;
        let alike =
            earlier.iter().filter_map(|stages| Some((*stages, stages.edited.as_deref().filter(|it| is_alike(it))?)));
        let of = |base, late: &[Edit], roads| Edited {
            origin: origin.clone(),
            base,
            early: early.into(),
            late: late.into(),
            rules,
            roads,
            table: OnceLock::new(),
        };
        let base = alike.clone().find_map(|(_, edited)| edited.base.clone()).unwrap_or_else(|| match early {
            [] => origin.clone(),
            _ => Self { watershed: Arc::default(), ..origin.with(Some(of(None, &[], Vec::new()).into())) }.into(),
        });
        let shared_roads = alike.clone().map(|(_, edited)| {
            let shared = edited.late.iter().zip(late).take_while(|(a, b)| a == b);
            &edited.roads[..shared.filter(|(edit, _)| is_road(edit)).count()]
        });
        let mut roads = shared_roads.max_by_key(|roads| roads.len()).unwrap_or_default().to_vec();
        roads.resize_with(late.iter().filter(|edit| is_road(edit)).count(), RoadCell::default);
        let edited = of(Some(base.clone()), late, roads);

        // Without rivers there is no water to find again, and no silt is to settle behind an edit.
        let (cell, has_rivers) = (origin.cell(), origin.water_settings.is_some_and(|settings| settings.rivers > 0));
        let watershed = match edited.draining(cell) {
            own if own.is_empty() || !has_rivers => Some(&base.watershed),
            own => alike.clone().find(|(_, other)| other.draining(cell) == own).map(|(stages, _)| &stages.watershed),
        };
        Self { watershed: watershed.cloned().unwrap_or_default(), ..origin.with(Some(edited.into())) }
    }

    /// The stages of a world with other edits than its `own`.
    pub(super) fn succeeded(&self, origin: &Arc<Self>, own: &Edits, edits: &Edits) -> Self {
        let mut stages = if self.edited.is_some() && edits.has_list_of(own) {
            self.with(self.edited.clone())
        } else {
            let all = origin.pads(None).into_iter().chain(edits.list().iter().cloned());
            let (early, late): (Vec<Edit>, Vec<Edit>) = all.partition(|it| it.options().erode);
            Self::edited(origin, [&early, &late], edits.rules(), &[self])
        };
        let mut known = 0;
        if edits.continues_digs_of(own) {
            (stages.digs, known) = (self.digs.clone(), own.dig_count());
        }
        let placing = Placing::of(origin.source.config.fold, []);
        for dig in edits.digs_after(known) {
            if let Edit::Dig { at, radius, by } = *dig.plain() {
                for image in placing.images(dig, &[]) {
                    stages.digs.add(image.apply([at.x, at.y]), radius, by.0);
                }
            }
        }
        stages
    }

    /// These edits over the erosion and the water of `earlier` stages, which are prepared. Roads that are not laid yet are left out.
    pub(super) fn sketched_over(&self, earlier: &Self) -> Self {
        let sketch = |edited: &Arc<Edited>| {
            let base = edited.base.as_ref().filter(|base| base.pending().is_none()).unwrap_or(&edited.origin);
            let table = edited.lay(self, edited.roads.iter().map(|road| road.get()), Some(base));
            let Edited { origin, rules, .. } = &**edited;
            let (early, late, roads, table) = (Vec::new(), Vec::new(), Vec::new(), Arc::new(table).into());
            Edited { origin: origin.clone(), base: None, early, late, rules: *rules, roads, table }.into()
        };
        Self {
            watershed: earlier.watershed.clone(),
            digs: self.digs.clone(),
            ..self.with(self.edited.as_ref().map(sketch))
        }
    }
}
