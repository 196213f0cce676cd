// Runs SMT-LIB scripts on Z3, in a process that the prover can kill: Z3 can overrun its own time limit.
// It is plain JavaScript, so that it starts the same way from the source tree and from the build.
import { createRequire } from 'node:module';

process.on('disconnect', () => process.exit());

const ready = createRequire(import.meta.url)(process.argv[2]).init();

process.on('message', async (script) => {
  const { Z3 } = await ready;
  const config = Z3.mk_config();
  const context = Z3.mk_context(config);
  Z3.del_config(config);
  const answer = await Z3.eval_smtlib2_string(context, script).catch((error) => `(error "${error}")`);
  Z3.del_context(context);
  process.send(answer);
});
