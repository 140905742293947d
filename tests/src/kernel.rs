//! A loop, as IR text.

/// `void kernel(T *x, T *y, T *out, T *out2, long n)`, where `T` is `float`.
///
/// `body` computes `%r`, which is stored to `%out.at`, from `%x`, `%y`, `%i` and `%n`. It may store
/// to `%out2.at`, and it starts in the block `%body`.
pub fn kernel(float: &str, attributes: &str, body: &str) -> String {
    let body = body.replace("$T", float);
    format!(
        "define void @kernel(ptr noalias %xs, ptr noalias %ys, ptr noalias %out, ptr noalias %out2, i64 %n) {attributes} {{
        entry:
          br label %body
        body:
          %i = phi i64 [ 0, %entry ], [ %next, %latch ]
          %x.at = getelementptr inbounds {float}, ptr %xs, i64 %i
          %y.at = getelementptr inbounds {float}, ptr %ys, i64 %i
          %out.at = getelementptr inbounds {float}, ptr %out, i64 %i
          %out2.at = getelementptr inbounds {float}, ptr %out2, i64 %i
          %x = load {float}, ptr %x.at
          %y = load {float}, ptr %y.at
          {body}
          store {float} %r, ptr %out.at
          br label %latch
        latch:
          %next = add nuw nsw i64 %i, 1
          %done = icmp eq i64 %next, %n
          br i1 %done, label %exit, label %body
        exit:
          ret void
        }}\n"
    )
}

/// A body that runs `body` only where `%x` is positive, and gives -1 elsewhere.
pub fn if_positive(body: &str) -> String {
    format!(
        "%positive = fcmp ogt $T %x, 0.0
          br i1 %positive, label %then, label %join
        then:
          {}
          br label %join
        join:
          %r = phi $T [ %taken, %then ], [ -1.0, %body ]",
        body.replace("%r =", "%taken =")
    )
}
