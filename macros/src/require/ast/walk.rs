//! Visits what an expression evaluates and binds, in the order of the source.
//!
//! syn's `visit-mut` feature does the same for all of Rust, but every user would have to compile it.

use proc_macro2::Ident;
use syn::{Block, Expr, Macro, Pat, Stmt};

pub(crate) trait Visitor: Sized {
    fn expr(&mut self, expr: &mut Expr);

    fn binding(&mut self, variable: &Ident);

    fn macro_call(&mut self, call: &mut Macro);

    /// Visits the direct parts of `expr`. Types, constants and nested functions are skipped, since
    /// a condition does not run them.
    fn parts(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Await(it) => self.expr(&mut it.base),
            Expr::Cast(it) => self.expr(&mut it.expr),
            Expr::Field(it) => self.expr(&mut it.base),
            Expr::Group(it) => self.expr(&mut it.expr),
            Expr::Paren(it) => self.expr(&mut it.expr),
            Expr::RawAddr(it) => self.expr(&mut it.expr),
            Expr::Reference(it) => self.expr(&mut it.expr),
            Expr::Repeat(it) => self.expr(&mut it.expr),
            Expr::Try(it) => self.expr(&mut it.expr),
            Expr::Unary(it) => self.expr(&mut it.expr),
            Expr::Break(it) => self.each(it.expr.as_deref_mut()),
            Expr::Return(it) => self.each(it.expr.as_deref_mut()),
            Expr::Yield(it) => self.each(it.expr.as_deref_mut()),
            Expr::Array(it) => self.each(&mut it.elems),
            Expr::Tuple(it) => self.each(&mut it.elems),
            Expr::Assign(it) => self.each([&mut *it.left, &mut it.right]),
            Expr::Binary(it) => self.each([&mut *it.left, &mut it.right]),
            Expr::Index(it) => self.each([&mut *it.expr, &mut it.index]),
            Expr::Call(it) => self.each([&mut *it.func].into_iter().chain(&mut it.args)),
            Expr::MethodCall(it) => self.each([&mut *it.receiver].into_iter().chain(&mut it.args)),
            Expr::Range(it) => self.each(it.start.iter_mut().chain(&mut it.end).map(Box::as_mut)),
            Expr::Struct(it) => {
                self.each(it.fields.iter_mut().map(|field| &mut field.expr));
                self.each(it.rest.as_deref_mut());
            }
            Expr::Async(it) => self.block(&mut it.block),
            Expr::Block(it) => self.block(&mut it.block),
            Expr::Loop(it) => self.block(&mut it.body),
            Expr::TryBlock(it) => self.block(&mut it.block),
            Expr::Unsafe(it) => self.block(&mut it.block),
            Expr::Macro(it) => self.macro_call(&mut it.mac),
            Expr::Closure(it) => {
                self.patterns(&mut it.inputs);
                self.expr(&mut it.body);
            }
            Expr::Let(it) => {
                self.pattern(&mut it.pat);
                self.expr(&mut it.expr);
            }
            Expr::ForLoop(it) => {
                self.pattern(&mut it.pat);
                self.expr(&mut it.expr);
                self.block(&mut it.body);
            }
            Expr::While(it) => {
                self.expr(&mut it.cond);
                self.block(&mut it.body);
            }
            Expr::If(it) => {
                self.expr(&mut it.cond);
                self.block(&mut it.then_branch);
                self.each(it.else_branch.as_mut().map(|(_, branch)| &mut **branch));
            }
            Expr::Match(it) => {
                self.expr(&mut it.expr);
                for arm in &mut it.arms {
                    self.pattern(&mut arm.pat);
                    self.expr(&mut arm.body);
                }
            }
            _ => {}
        }
    }

    fn each<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn block(&mut self, block: &mut Block) {
        for statement in &mut block.stmts {
            match statement {
                Stmt::Local(local) => {
                    self.pattern(&mut local.pat);
                    if let Some(init) = &mut local.init {
                        self.expr(&mut init.expr);
                        self.each(init.diverge.as_mut().map(|(_, branch)| &mut **branch));
                    }
                }
                Stmt::Expr(expr, _) => self.expr(expr),
                Stmt::Macro(call) => self.macro_call(&mut call.mac),
                Stmt::Item(_) => {}
            }
        }
    }

    fn patterns<'p>(&mut self, patterns: impl IntoIterator<Item = &'p mut Pat>) {
        patterns.into_iter().for_each(|it| self.pattern(it));
    }

    fn pattern(&mut self, pattern: &mut Pat) {
        match pattern {
            Pat::Ident(it) => {
                self.binding(&it.ident);
                self.patterns(it.subpat.as_mut().map(|(_, inner)| &mut **inner));
            }
            Pat::Guard(it) => {
                self.pattern(&mut it.pat);
                self.expr(&mut it.guard);
            }
            Pat::Paren(it) => self.pattern(&mut it.pat),
            Pat::Reference(it) => self.pattern(&mut it.pat),
            Pat::Type(it) => self.pattern(&mut it.pat),
            Pat::Or(it) => self.patterns(&mut it.cases),
            Pat::Slice(it) => self.patterns(&mut it.elems),
            Pat::Tuple(it) => self.patterns(&mut it.elems),
            Pat::TupleStruct(it) => self.patterns(&mut it.elems),
            Pat::Struct(it) => self.patterns(it.fields.iter_mut().map(|field| &mut *field.pat)),
            _ => {}
        }
    }
}
