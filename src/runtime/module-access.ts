import type { Context, Transition } from "../core/transition.js";
import type { ModuleName, Settings } from "../mind/config.js";
import type { MindState } from "../mind/state.js";
import type { Runtime } from "./runtime.js";

/** One module's pure functions, run against the stored mind. Both throw if the module is off. */
export function moduleAccess<Slice extends keyof MindState>(
  { store }: Runtime,
  module: ModuleName,
  slice: Slice,
) {
  type State = MindState[Slice];
  type ModuleContext = Context<Settings[Slice]>;
  // Results are copied, since they may share parts with the state that the store keeps.
  return {
    query: async <Result>(
      read: (state: State, context: ModuleContext) => Result,
    ): Promise<Result> => {
      const step = await store.read();
      step.require(module);
      return structuredClone(read(step.state[slice], step.context(slice)));
    },
    apply: <Input, Result>(
      transition: (state: State, input: Input, context: ModuleContext) => Transition<State, Result>,
      input: NoInfer<Input>,
    ): Promise<Result> =>
      store.update((step) => {
        step.require(module);
        return structuredClone(step.run(slice, transition, input));
      }),
  };
}
