// Decides SMT-LIB scripts with Z3, in a process that the prover can kill: Z3 can overrun its own time limit.
// It is plain JavaScript, so that it starts the same way from the source tree and from the build.
import { createRequire } from 'node:module';

process.on('disconnect', () => process.exit());

const ready = createRequire(import.meta.url)(process.argv[2]).init();

// Not eval_smtlib2_string: it hands its text to another thread after freeing it, so Z3 sometimes reads a damaged script.
process.on('message', async ({ script, variables, tactic, effort, seconds }) => {
  const { Z3 } = await ready;
  const config = Z3.mk_config();
  const context = Z3.mk_context(config);
  Z3.del_config(config);
  const solver = tactic ? Z3.mk_solver_from_tactic(context, Z3.mk_tactic(context, tactic)) : Z3.mk_solver(context);
  Z3.solver_inc_ref(context, solver);
  if (effort) {
    const parameters = Z3.mk_params(context);
    Z3.params_inc_ref(context, parameters);
    Z3.params_set_uint(context, parameters, Z3.mk_string_symbol(context, 'rlimit'), effort);
    Z3.solver_set_params(context, solver, parameters);
    Z3.params_dec_ref(context, parameters);
  }
  Z3.solver_from_string(context, solver, script);
  const code = Z3.get_error_code(context);
  if (code === 0) {
    const watch = seconds && watchOver(seconds);
    const status = ['unsat', 'unknown', 'sat'][1 + (await Z3.solver_check(context, solver))];
    clearInterval(watch);
    process.send(status === 'sat' ? { status, values: valuesOf(Z3, context, solver, variables) } : { status });
  } else {
    process.send({ status: 'error', detail: Z3.get_error_msg(context, code) });
  }
  Z3.solver_dec_ref(context, solver);
  Z3.del_context(context);
});

/** Z3 does not count all its steps. Processor time is the limit on the others, so that a busy machine changes nothing. */
function watchOver(seconds) {
  const start = process.cpuUsage();
  return setInterval(() => {
    if (process.cpuUsage(start).user > 1e6 * seconds) process.send({ status: 'timeout' });
  }, 100);
}

/** The model's values of x0, x1, …: fractions, or decimals where they are irrational. */
function valuesOf(Z3, context, solver, count) {
  const model = Z3.solver_get_model(context, solver);
  Z3.model_inc_ref(context, model);
  const values = Array.from({ length: count }, (_, i) => {
    const variable = Z3.mk_const(context, Z3.mk_string_symbol(context, `x${i}`), Z3.mk_real_sort(context));
    const value = Z3.model_eval(context, model, variable, true);
    return Z3.is_numeral_ast(context, value)
      ? Z3.get_numeral_string(context, value)
      : Z3.get_numeral_decimal_string(context, value, 9);
  });
  Z3.model_dec_ref(context, model);
  return values;
}
