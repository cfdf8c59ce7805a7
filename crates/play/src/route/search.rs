//! A* and Dijkstra's search over a grid, on a bucket queue, and the landmarks that guide the first.

use super::cells::{Cell, DEAREST_STEP, GRASS, LENGTHS, Layout, STEPS};

/// The cost of a cell that has not been reached. No route is followed beyond it.
pub(super) const UNREACHED: u32 = u32::MAX >> 1;
/// Marks a cost as the least that there is.
const SETTLED: u32 = 1 << 31;
/// With a consistent estimate, one step raises a bound by less than this.
const BUCKETS: usize = 2 * (DEAREST_STEP as usize + 1);
const LANDMARKS: usize = 8;

/// For each cell, its cost from some far-flung cells of its own part.
pub(super) type Landmarks = Vec<[u32; LANDMARKS]>;

#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub layout: &'a Layout,
    pub cells: &'a [Cell],
}

impl Graph<'_> {
    /// Calls `visit` with each step that can be taken from a cell, the cell that it leads to, and its cost.
    #[inline(always)]
    pub fn for_each_step(&self, cell: usize, mut visit: impl FnMut(usize, usize, u32)) {
        let own = self.cells[cell];
        for (step, offset) in self.layout.offsets().into_iter().enumerate() {
            if own.ways >> step & 1 != 0 {
                let next = cell.wrapping_add_signed(offset);
                visit(step, next, own.cost_to(self.cells[next], LENGTHS[step / 4]));
            }
        }
    }

    /// The first step from a cell that is on a cheapest way to where some costs count from, and the cell that it leads to.
    pub fn downhill(&self, costs: &[u32], cell: usize) -> Option<(usize, usize)> {
        let mut first = None;
        self.for_each_step(cell, |step, next, cost| {
            if first.is_none() && (costs[next] & UNREACHED) + cost == costs[cell] & UNREACHED {
                first = Some((step, next));
            }
        });
        first
    }
}

/// The memory of a search, which the next one uses again.
#[derive(Debug)]
pub(super) struct Search {
    pub costs: Vec<u32>,
    settled: Vec<u32>,
    buckets: Vec<Vec<u32>>,
}

impl Search {
    pub fn new(cells: usize) -> Self {
        Self { costs: vec![UNREACHED; cells], settled: Vec::new(), buckets: vec![Vec::new(); BUCKETS] }
    }

    /// Finds the cost from the nearest of some sources to every cell, or with a `target` to each that may be on a cheapest
    /// way there. `estimate` is given a cell and the step that led to it from another. It never overestimates the cost to
    /// the target, and changes by no more than a step costs.
    #[inline(always)]
    fn run(
        &mut self,
        graph: Graph<'_>,
        sources: &[u32],
        target: Option<usize>,
        estimate: impl Fn(usize, [i32; 2]) -> u32,
    ) {
        let (costs, buckets) = (&mut self.costs[..], &mut self.buckets[..BUCKETS]);
        let mut bound = u32::MAX;
        for &source in sources {
            let own = estimate(source as usize, graph.layout.place(source as usize));
            (costs[source as usize], bound) = (0, bound.min(own));
            buckets[own as usize % BUCKETS].push(source);
        }
        let mut waiting = sources.len();
        while waiting > 0 && target.is_none_or(|target| bound <= costs[target] & UNREACHED) {
            let Some(cell) = buckets[bound as usize % BUCKETS].pop() else {
                bound += 1;
                continue;
            };
            let (cell, so_far) = (cell as usize, costs[cell as usize]);
            waiting -= 1;
            if so_far >= SETTLED {
                continue;
            }
            costs[cell] |= SETTLED;
            self.settled.extend(target.map(|_| cell as u32));
            let [column, row] = graph.layout.place(cell);
            graph.for_each_step(cell, |step, next, cost| {
                if so_far + cost < costs[next] & UNREACHED {
                    costs[next] = so_far + cost;
                    let bound = costs[next] + estimate(next, [column + STEPS[step][0], row + STEPS[step][1]]);
                    buckets[bound as usize % BUCKETS].push(next as u32);
                    waiting += 1;
                }
            });
        }
        // What is still waiting has been touched too, and must be cleared with the rest.
        while waiting > 0 {
            waiting -= buckets[bound as usize % BUCKETS].len();
            self.settled.append(&mut buckets[bound as usize % BUCKETS]);
            bound += 1;
        }
    }

    /// The cost of every cell from the nearest of some sources.
    pub fn flood(graph: Graph<'_>, sources: &[u32]) -> Vec<u32> {
        let mut search = Self::new(graph.cells.len());
        search.run(graph, sources, None, |_, _| 0);
        search.costs.iter_mut().for_each(|cost| *cost &= UNREACHED);
        search.costs
    }

    /// The cells of the cheapest way from one to any of some others, and its cost. `least_slowness` is that of the
    /// grid's quickest cell.
    pub fn route(
        &mut self,
        graph: Graph<'_>,
        (from, to): (usize, &[u32]),
        least_slowness: u8,
        landmarks: Option<&Landmarks>,
    ) -> Option<(Vec<usize>, u32)> {
        let ([column, row], [straight, diagonal]) =
            (graph.layout.place(from), LENGTHS.map(|length| length * u32::from(least_slowness) / GRASS));
        let direct = |[x, y]: [i32; 2]| {
            let [across, down] = [x.abs_diff(column), y.abs_diff(row)];
            straight * across.max(down) + (diagonal - straight) * across.min(down)
        };
        // It searches back from the end, so that the way is then followed forwards.
        match landmarks.map(|landmarks| (landmarks, landmarks[from])) {
            Some((landmarks, own)) => self.run(graph, to, Some(from), |cell, place| {
                landmarks[cell].iter().zip(own).map(|(cost, own)| cost.abs_diff(own)).fold(direct(place), u32::max)
            }),
            None => self.run(graph, to, Some(from), |_, place| direct(place)),
        }
        let cells = std::iter::successors(Some(from), |cell| Some(graph.downhill(&self.costs, *cell)?.1));
        let found = (self.costs[from] >= SETTLED).then(|| (cells.collect(), self.costs[from] & UNREACHED));
        self.settled.drain(..).for_each(|cell| self.costs[cell as usize] = UNREACHED);
        found
    }
}

/// In each part, the first landmark is its first cell, and each later one the farthest from all before.
pub(super) fn landmarks(graph: Graph<'_>, parts: &[u32], part_count: usize) -> Landmarks {
    let mut landmarks = vec![[UNREACHED; LANDMARKS]; parts.len()];
    for index in 0..LANDMARKS {
        let mut farthest = vec![(0, 0); part_count + 1];
        for ((cell, part), costs) in (0..).zip(parts).zip(&landmarks).filter(|((_, part), _)| **part > 0) {
            let nearest = costs.iter().fold(UNREACHED, |least, cost| least.min(*cost)) + 1;
            if nearest > farthest[*part as usize].0 {
                farthest[*part as usize] = (nearest, cell);
            }
        }
        let sources: Vec<u32> = farthest[1..].iter().map(|(_, cell)| *cell).collect();
        landmarks.iter_mut().zip(Search::flood(graph, &sources)).for_each(|(costs, cost)| costs[index] = cost);
    }
    landmarks
}
