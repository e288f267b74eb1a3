/** What the model is asked. In each title, `{goal}` is the goal's title. */
export interface HeartbeatTexts {
  /** The title of `bold` work. */
  readonly bold: string;
  /** The title of `explore` work. `{subject}` is the keyword. */
  readonly explore: string;
  /** The title of `relay` work. `{subject}` is the baton. */
  readonly relay: string;
  /** The title of `catch-up` work. `{subject}` is the subtask. */
  readonly catchUp: string;
  /** The title of `catch-up` work on a goal with no open subtask. */
  readonly nextStep: string;
  /** The title of `surprise` work. */
  readonly surprise: string;
  /** What counts as an output. The effort that is expected follows it. */
  readonly bar: string;
  /** Added to the bar of work on a subtask: how to report it finished. */
  readonly subtask: string;
  /** Ends the bar: how to hand over to a later beat. */
  readonly baton: string;
}

export const DEFAULT_TEXTS: HeartbeatTexts = {
  bold: 'Make a move that could change the course of "{goal}": a prototype, a strategy, an outreach draft, a moonshot or an idea from another field',
  explore: 'Dive deep into "{subject}" and bring back something for "{goal}"',
  relay: 'Carry on with "{goal}": {subject}',
  catchUp: 'Advance "{goal}": {subject}',
  nextStep: 'Find the next step of "{goal}" and take it',
  surprise: 'Make something for "{goal}" that the owner did not ask for and would value',
  bar: 'Deliver a new insight or real progress: a plan or "nothing new" is no output.',
  subtask: "If you finish this subtask, report it done.",
  baton: "If there is more to do, leave a baton: one line on where to carry on.",
};

export const DEFAULT_FALLBACK_TASKS: readonly string[] = [
  "Summarise new papers in the owner's field",
  "Study one competitor and note what it does better",
  "Analyse a recent product launch",
  "Try a trending repository and report how it went",
  "List upcoming local events worth the owner's time",
  "Write an automation for a chore that keeps coming back",
  "Find one technical insight and show it with an example",
  "Analyse a news story and what it means for the owner",
  "Try a skill you have not used yet on a real problem",
  "Search patents near the owner's work",
];
