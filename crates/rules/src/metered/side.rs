//! A search from one end: its queue, and what expanding a state does and costs.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fewest_script::Value;
use fewest_search::general::{Costs, Goal, Space, Width, Word};

use super::nodes::{NO_PARENT, Nodes, Way};
use super::{Flaw, Halt, Meter, Order, Plan, Ticks};
use crate::case::Loaded;

/// What expanding a state costs, and what is added for each move and each word of the moves.
const EXPANSION_TICKS: Ticks = 25;
const MOVE_TICKS: Ticks = 6;
const WORD_TICKS: Ticks = 1;
/// What a move adds if states have to be packed, and what each of their words adds.
const PACKING_TICKS: Ticks = 25;
const PACKED_WORD_TICKS: Ticks = 12;
/// What a state costs when it is first reached or reached more cheaply, and what a heap adds.
const ARRIVAL_TICKS: Ticks = 25;
const HEAP_TICKS: Ticks = 50;
/// Past each of these numbers of states, a move is likelier to wait for memory and costs more.
const CACHE_TICKS: [(usize, Ticks); 3] = [(1 << 13, 5), (1 << 16, 10), (1 << 19, 15)];

/// A node, with the cost at which it was reached.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub node: u32,
    pub cost: u64,
}

enum Queue {
    /// First in, first out. A node is never queued twice.
    Layers(VecDeque<Step>),
    /// A move that costs nothing goes to the front.
    ZeroOne(VecDeque<Step>),
    /// By the cost with any estimate, then the greater cost, then the older node.
    Heap(BinaryHeap<(Reverse<u64>, u64, Reverse<u32>)>),
}

pub(super) struct Side {
    pub nodes: Nodes,
    pub flaw: Flaw,
    pub max_distance: u64,
    /// The nodes that the last expansion has added or made cheaper.
    pub arrivals: Vec<Step>,
    /// The node that was last taken, and its cost.
    pub last_taken: Option<u32>,
    pub reach: u64,
    /// Whether some cost has come so near to 64 bits that a path may have been given up for it.
    pub may_have_overflowed: bool,
    max_bytes: u64,
    order: Order,
    uses_estimate: bool,
    queue: Queue,
    /// The words of a flat state that its key leaves out.
    ignored_words: std::ops::Range<usize>,
    moves: Vec<Word>,
    key: Vec<Word>,
}

impl Side {
    pub fn new(loaded: &Loaded<'_>, plan: Plan<'_>) -> Self {
        let uses_estimate = plan.trusts_promises && loaded.goal.has_estimate;
        let queue = match (plan.flaw, loaded.goal.costs) {
            _ if uses_estimate => Queue::Heap(BinaryHeap::new()),
            (Flaw::CountsMoves | Flaw::FewestMoves, _) | (_, Costs::Unit) => {
                Queue::Layers(VecDeque::new())
            }
            (_, Costs::ZeroOrOne) => Queue::ZeroOne(VecDeque::new()),
            (_, Costs::Any) => Queue::Heap(BinaryHeap::new()),
        };
        let ignored_words = match plan.flaw {
            Flaw::IgnoresPart(part) => {
                loaded.engine.puzzle.rules.words_of_parts().swap_remove(part)
            }
            _ => 0..0,
        };
        Self {
            nodes: Nodes::new(loaded.machine.width(), matches!(plan.flaw, Flaw::IgnoresPart(_))),
            flaw: plan.flaw,
            max_distance: plan.max_distance.min(Goal::MAX_DISTANCE),
            arrivals: Vec::new(),
            last_taken: None,
            reach: 0,
            may_have_overflowed: false,
            max_bytes: plan.max_bytes,
            order: plan.order.clone(),
            uses_estimate,
            queue,
            ignored_words,
            moves: Vec::new(),
            key: Vec::new(),
        }
    }

    pub fn is_by_layers(&self) -> bool {
        matches!(self.queue, Queue::Layers(_))
    }

    pub fn waiting(&self) -> usize {
        match &self.queue {
            Queue::Layers(queue) | Queue::ZeroOne(queue) => queue.len(),
            Queue::Heap(heap) => heap.len(),
        }
    }

    pub fn begin_at(&mut self, loaded: &mut Loaded<'_>, starts: &[Vec<Word>]) -> Result<(), Halt> {
        for (position, start) in (0..).zip(starts) {
            self.arrive(loaded, start, Way { cost: 0, parent: NO_PARENT, position }, false)?;
        }
        Ok(())
    }

    /// The step at the front of the queue, once those have gone that were overtaken by cheaper ones.
    #[inline(always)]
    fn front(&mut self) -> Option<Step> {
        loop {
            let step = match &self.queue {
                Queue::Layers(queue) => return queue.front().copied(),
                Queue::ZeroOne(queue) => *queue.front()?,
                Queue::Heap(heap) => {
                    heap.peek().map(|&(_, cost, Reverse(node))| Step { node, cost })?
                }
            };
            if self.nodes.cost(step.node) == step.cost {
                return Some(step);
            }
            self.drop_front();
        }
    }

    #[inline(always)]
    fn drop_front(&mut self) {
        match &mut self.queue {
            Queue::Layers(queue) | Queue::ZeroOne(queue) => {
                queue.pop_front();
            }
            Queue::Heap(heap) => {
                heap.pop();
            }
        }
    }

    pub fn next_cost(&mut self) -> Option<u64> {
        self.front().map(|step| step.cost)
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<u32> {
        let step = self.front()?;
        self.drop_front();
        (self.last_taken, self.reach) = (Some(step.node), step.cost);
        self.last_taken
    }

    /// Makes the moves from the node that was last taken.
    #[inline(always)]
    pub fn expand(
        &mut self,
        loaded: &mut Loaded<'_>,
        node: u32,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.arrivals.clear();
        if self.reach >= self.max_distance && loaded.goal.costs == Costs::Unit {
            return Ok(());
        }
        let (mut moves, width) = (std::mem::take(&mut self.moves), loaded.machine.width());
        let mut count = 0;
        if let Order::AsGiven = self.order {
            moves.clear();
            loaded.machine.expand(self.nodes.state(node), self.reach, &mut moves)?;
            for (cost, state) in width.moves(&moves) {
                self.make_move(loaded, node, count, cost, state)?;
                count += 1;
            }
        } else {
            count = self.make_moves_in_order(loaded, node, &mut moves)?;
        }
        meter.own += self.ticks_of_expansion(width, count.into(), moves.len() as u64);
        self.moves = moves;
        if meter.ticks(loaded) > meter.max_ticks || self.nodes.bytes() > self.max_bytes {
            Err(Halt::OverBudget)
        } else if self.nodes.bytes() > loaded.memory / 2 || self.nodes.len() > i32::MAX as usize {
            Err(Halt::OutOfMemory)
        } else if loaded.engine.context.cancel().is_requested() {
            Err(Halt::Cancelled)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn make_moves_in_order(
        &mut self,
        loaded: &mut Loaded<'_>,
        node: u32,
        moves: &mut Vec<Word>,
    ) -> Result<u32, Halt> {
        loaded.machine.expand_with_names(self.nodes.state(node), self.reach, moves)?;
        let mut listed: Vec<_> = (0..).zip(loaded.machine.width().moves(moves)).collect();
        match &self.order {
            Order::ByNames(names) => listed.sort_by_key(|&(position, _)| {
                let name = loaded.machine.name(position as usize);
                names.iter().position(|known| known.eq_ignore_ascii_case(name))
            }),
            _ => listed.reverse(),
        }
        for &(position, (cost, state)) in &listed {
            self.make_move(loaded, node, position, cost, state)?;
        }
        Ok(listed.len() as u32)
    }

    #[inline(always)]
    fn make_move(
        &mut self,
        loaded: &mut Loaded<'_>,
        parent: u32,
        position: u32,
        cost: u64,
        state: &[Word],
    ) -> Result<(), Halt> {
        let cost = if self.flaw == Flaw::CountsMoves { 1 } else { cost };
        let way = Way { cost: self.reach + cost, parent, position };
        self.may_have_overflowed |= way.cost > Goal::MAX_DISTANCE / 2;
        if way.cost <= self.max_distance {
            self.arrive(loaded, state, way, cost == 0)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn arrive(
        &mut self,
        loaded: &mut Loaded<'_>,
        state: &[Word],
        way: Way,
        is_free: bool,
    ) -> Result<(), Halt> {
        let key = match self.flaw {
            Flaw::IgnoresPart(part) => {
                self.write_key(loaded, state, part)?;
                &self.key
            }
            _ => state,
        };
        let node = match self.nodes.find(key) {
            None => self.nodes.add(key, state, way),
            Some(node)
                if !matches!(self.queue, Queue::Layers(_))
                    && way.cost < self.nodes.cost(node)
                    && self.flaw != Flaw::ClosesWhenSeen =>
            {
                self.nodes.improve(node, key, state, way);
                node
            }
            Some(_) => return Ok(()),
        };
        let step = Step { node, cost: way.cost };
        self.arrivals.push(step);
        match &mut self.queue {
            Queue::ZeroOne(queue) if is_free => queue.push_front(step),
            Queue::Layers(queue) | Queue::ZeroOne(queue) => queue.push_back(step),
            Queue::Heap(heap) => {
                let estimate =
                    if self.uses_estimate { loaded.machine.estimate(state)? } else { 0 };
                let priority = way.cost.saturating_add(estimate);
                self.may_have_overflowed |= priority > Goal::MAX_DISTANCE;
                if priority <= self.max_distance {
                    heap.push((Reverse(priority), way.cost, Reverse(node)));
                }
            }
        }
        Ok(())
    }

    /// Makes the key of a state, in which one part has no bearing.
    #[inline(never)]
    fn write_key(
        &mut self,
        loaded: &mut Loaded<'_>,
        state: &[Word],
        part: usize,
    ) -> Result<(), Halt> {
        self.key.clear();
        if let Width::Fixed(_) = loaded.machine.width() {
            self.key.extend_from_slice(state);
            self.key[self.ignored_words.clone()].fill(0);
            return Ok(());
        }
        self.key.push(0);
        let value = loaded.machine.value_of(state)?;
        let others = value.as_items().iter().enumerate().filter(|&(position, _)| position != part);
        others.for_each(|(_, other)| write_value(other, &mut self.key));
        self.key[0] = self.key.len() as Word;
        Ok(())
    }

    #[inline(always)]
    fn ticks_of_expansion(&self, width: Width, moves: u64, words: u64) -> Ticks {
        let (move_ticks, word_ticks) = match width {
            Width::Fixed(_) => (MOVE_TICKS, WORD_TICKS),
            Width::Stated if self.ignored_words.is_empty() => (PACKING_TICKS, PACKED_WORD_TICKS),
            Width::Stated => (8 * PACKING_TICKS, 4 * PACKED_WORD_TICKS),
        };
        let is_passed = |&&(states, _): &&(usize, Ticks)| self.nodes.len() > states;
        let cache_ticks: Ticks = CACHE_TICKS.iter().filter(is_passed).map(|(_, ticks)| ticks).sum();
        let heap_ticks = if let Queue::Heap(_) = self.queue { HEAP_TICKS } else { 0 };
        let order_ticks = if let Order::AsGiven = self.order { 0 } else { PACKING_TICKS };
        EXPANSION_TICKS
            + moves * (move_ticks + cache_ticks + order_ticks)
            + words * word_ticks
            + self.arrivals.len() as u64 * (ARRIVAL_TICKS + heap_ticks + 2 * cache_ticks)
    }
}

/// Appends words that are the same only for equal values of one type.
fn write_value(value: &Value, words: &mut Vec<Word>) {
    let (text, items) = (value.as_str(), value.as_items());
    words.push(value.as_int() + (text.len() + items.len()) as Word);
    words.extend(text.bytes().map(Word::from));
    items.iter().for_each(|item| write_value(item, words));
}
