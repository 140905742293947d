//! Gets a strict sum or product vectorized in its source order.
//!
//! LLVM leaves a loop with such a total scalar, or reorders it if a hint forces the loop. So the total
//! moves to memory, and one call in each iteration takes in that iteration's terms. The variants of
//! that call take their lanes in order, and the vectorizer keeps the order of its calls.
//!
//! Two such calls in one iteration would be reordered. So the loop may not be unrolled, and a call
//! with no variants starts the total, which keeps any outer loop from being vectorized.

use std::collections::HashMap;
use std::vec::Vec;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::values::InstructionOpcode::{Call, FAdd, FDiv, FMul, FSub, Phi, Select};

use crate::llvm::emit::{Items, Operation, VARIANTS};
use crate::llvm::inkwell::ir::edits::{self, Before};
use crate::llvm::inkwell::ir::loops::Loop;
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::ir::{hints, link, sites};
use crate::llvm::{Error, Target};

/// How many operations and merges may lie between a total and its next value.
const MOST_DEPTH: usize = 32;

pub(super) fn run<'ctx>(
    items: &mut Items,
    module: &Module<'ctx>,
    found: &Loop<'ctx>,
    target: &Target,
) -> Result<(), Error> {
    for total in Vec::from_iter(found.carried().filter(|it| it.is_float())) {
        let mut chain = Chain {
            found,
            total,
            known: HashMap::new(),
            is_strict: false,
        };
        match chain.of_iteration().zip(total.float_type()) {
            Some(_) if !chain.is_strict => {}
            Some((steps, float)) => {
                let operations = Vec::from_iter(steps.iter().map(|&(operation, _)| operation));
                let mut helpers = Items::default();
                let (start, take) = helpers.total(float.element, &operations, target);
                link::link(module, link::prepare(module, &helpers, |_| false)?)?;
                link::keep(module, &helpers.kept);
                items.extend(helpers);
                chain.move_to_memory(module, &steps, [&start, &take.callee], &take.variants);
                let no_unrolling = hints::new(found.header, hints::NO_UNROLLING, &[]);
                hints::change(&found.latches, &[], &[no_unrolling]);
            }
            // It may be a total of another form, whose order is worth more than the hint.
            None if found.is_forced() => hints::change(&found.latches, &hints::FORCING, &[]),
            None => {}
        }
    }
    Ok(())
}

/// What is done to a total, in order, and with which terms.
type Steps<'ctx> = Vec<(Operation, Value<'ctx>)>;

/// Follows one total round its loop.
struct Chain<'a, 'ctx> {
    found: &'a Loop<'ctx>,
    /// A phi in the loop's header.
    total: Value<'ctx>,
    known: HashMap<Value<'ctx>, Option<Steps<'ctx>>>,
    /// Whether some step lacks the flag `reassoc`.
    is_strict: bool,
}

impl<'ctx> Chain<'_, 'ctx> {
    /// The index of the total's operand that comes round the loop. The other is its first value.
    fn next_index(&self) -> Option<usize> {
        match self.total.operands()[..] {
            [first, _] if !self.found.holds(first) => Some(1),
            [_, first] if !self.found.holds(first) => Some(0),
            _ => None,
        }
    }

    fn of_iteration(&mut self) -> Option<Steps<'ctx>> {
        let next = self.total.operands()[self.next_index()?];
        self.found.jump_in()?;
        (self.found.holds(next)).then(|| self.steps(next, MOST_DEPTH))?
    }

    /// The steps from the total to `value`. Their terms may be new instructions, which nothing uses yet.
    fn steps(&mut self, value: Value<'ctx>, depth: usize) -> Option<Steps<'ctx>> {
        if value == self.total {
            return Some(Vec::new());
        }
        if !self.known.contains_key(&value) && depth > 0 && self.found.holds(value) {
            let steps = self.find_steps(value, depth - 1);
            self.known.insert(value, steps);
        }
        self.known.get(&value)?.clone()
    }

    fn find_steps(&mut self, value: Value<'ctx>, depth: usize) -> Option<Steps<'ctx>> {
        let (here, operands) = (Before(value.instruction()?), value.operands());
        let is_in_header = value.block() == Some(self.found.header);
        let mut after = |so_far| self.steps(so_far, depth);
        let (mut steps, step) = match (value.opcode()?, &operands[..]) {
            (opcode @ (FAdd | FMul), &[left, right]) => {
                let (steps, term) = match after(left) {
                    Some(steps) => (steps, right),
                    None => (after(right)?, left),
                };
                match opcode {
                    FAdd => (steps, (Operation::Add, term)),
                    _ => (steps, (Operation::Multiply, term)),
                }
            }
            (FSub, &[left, right]) => (after(left)?, (Operation::Add, here.negated(right))),
            (FDiv, &[left, right]) => (after(left)?, (Operation::Divide, right)),
            (Call, &[left, right, sum, callee]) if callee.is_multiply_add() => {
                (after(sum)?, (Operation::Add, here.product(left, right)))
            }
            (Select, &[condition, yes, no]) => {
                let choose = |terms: &[Value<'ctx>]| here.select(condition, [terms[0], terms[1]]);
                return merge(&[after(yes)?, after(no)?], value, choose);
            }
            (Phi, _) if !is_in_header => {
                let choose = |terms: &[Value<'ctx>]| {
                    let (phi, terms) = (here.copy(here.0), terms.iter().enumerate());
                    terms.for_each(|(index, &term)| edits::set_operand(phi, index, term));
                    phi
                };
                let sides = operands.iter().map(|&side| after(side));
                return merge(&sides.collect::<Option<Vec<_>>>()?, value, choose);
            }
            _ => return None,
        };
        self.is_strict |= !value.has_flag("reassoc");
        steps.push(step);
        Some(steps)
    }

    /// Calls the first of these helpers before the loop, and the second for the total's next value.
    fn move_to_memory(
        &self,
        module: &Module<'ctx>,
        steps: &Steps<'ctx>,
        helpers: [&str; 2],
        variants: &str,
    ) -> Option<()> {
        let [start, take] = helpers.map(|name| module.get_function(name));
        let (operands, index) = (self.total.operands(), self.next_index()?);
        let (first, next) = (operands[1 - index], operands[index]);
        let entry = self.found.header.get_parent()?.get_first_basic_block()?;
        let place = Before(entry.get_first_instruction()?).variable(self.total);
        Before(self.found.jump_in()?).call(start?, &[place, first]);

        let mut rest = std::iter::successors(next.instruction(), |it| it.get_next_instruction());
        let here = Before(rest.find(|it| it.get_opcode() != Phi)?);
        let args = [place]
            .into_iter()
            .chain(steps.iter().map(|&(_, term)| term));
        let call = here.call(take?, &Vec::from_iter(args));
        let context = module.get_context();
        call.add_attribute(
            Function,
            context.create_string_attribute(VARIANTS, variants),
        );
        // A copy in each arm of an `if` would be two calls in one iteration.
        call.add_attribute(Function, sites::flag(&context, "noduplicate"));
        edits::replace(next, Value::of(call));
        Some(())
    }
}

/// One list of steps for the `sides` of a condition, where `choose` picks the term of the side that is
/// taken. A side with fewer steps gets terms that change nothing.
fn merge<'ctx>(
    sides: &[Steps<'ctx>],
    like: Value<'ctx>,
    choose: impl Fn(&[Value<'ctx>]) -> Value<'ctx>,
) -> Option<Steps<'ctx>> {
    let longest = sides.iter().max_by_key(|steps| steps.len())?;
    let step = |(index, &(operation, term)): (usize, &(Operation, Value<'ctx>))| {
        let on_side = |side: &Steps<'ctx>| match side.get(index) {
            Some(&(its, term)) => (its == operation).then_some(term),
            None => Some(like.float_like(operation.identity())),
        };
        let terms: Vec<_> = sides.iter().map(on_side).collect::<Option<_>>()?;
        let is_shared = terms.iter().all(|&other| other == term);
        Some((operation, if is_shared { term } else { choose(&terms) }))
    };
    longest.iter().enumerate().map(step).collect()
}
