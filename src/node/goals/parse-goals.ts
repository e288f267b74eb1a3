import { truncate } from "../../core/text.js";
import { LIMITS } from "../../heartbeat-fsm/limits.js";
import { type Outline, readOutline, type Section, type Task } from "./outline.js";

export interface ParsedGoal {
  readonly id: string;
  readonly title: string;
  readonly subtasks: (Task & { readonly milestone?: string })[];
}

const MILESTONE =
  /^[^\p{L}\p{N}]{0,12}(?:(?:milestones?|phase|stage|sprint|m\d+|tasks|subtasks|to-?do|next steps)\b|里程碑|阶段|第.{1,3}阶段|子?任务|待办)/iu;

/** The goals of a GOALS.md, and a message for each ambiguity. Throws only if it is past the limits. */
export function parseGoals(
  source: string,
  path: string,
): { goals: ParsedGoal[]; problems: string[] } {
  const outline = readOutline(source, path);
  const { sections, strays, problems } = outline;
  const hasIds = sections.some(({ id }) => id !== undefined);
  const owners = hasIds ? ownersById(sections) : ownersByTasks(sections);
  if (strays[0] && !hasIds) {
    const message =
      "this task is under no heading, so it is ignored. Put a goal's heading above it.";
    problems.push({ line: strays[0].line, message });
  }

  const goals = [...headsOf(owners, outline)].map(([id, head]) => ({
    id,
    title: head.title || id,
    subtasks: sections
      .filter((section) => owners.get(section) === head)
      .flatMap((section) =>
        section === head
          ? section.tasks
          : section.tasks.map((task) => ({ ...task, milestone: section.title })),
      ),
  }));
  if (goals.length === 0 && problems.length === 0 && sections.length > 1) {
    const message = 'no heading has an id or tasks, so there are no goals. Write "## G1: Title".';
    problems.push({ line: sections[1]?.line ?? 1, message });
  }
  problems.sort((a, b) => a.line - b.line);
  return {
    goals,
    problems: problems.map(({ line, message }) => `${path}, line ${line}: ${message}`),
  };
}

/** For each section that is part of a goal, that goal's own section. */
type Owners = Map<Section, Section>;

function ownersById(sections: readonly Section[]): Owners {
  const owners: Owners = new Map();
  sections.forEach((section, index) => {
    // A milestone typed at its goal's own level still belongs to the goal before it.
    const above = MILESTONE.test(section.title) && !section.id ? sections[index - 1] : undefined;
    const inherited =
      (section.parent && owners.get(section.parent)) ?? (above && owners.get(above));
    const owner = section.id === undefined || section.id === inherited?.id ? inherited : section;
    if (owner) owners.set(section, owner);
  });
  return owners;
}

/**
 * Goals stand at the shallowest level that holds tasks, where a milestone's tasks count as its
 * parent's. A lone title above them all is a goal only for tasks of its own.
 */
function ownersByTasks(sections: readonly Section[]): Owners {
  const tops = sections.filter(({ parent }) => !parent);
  const title = tops.length === 1 ? tops[0] : undefined;
  const holder = (section: Section): Section =>
    section.parent && MILESTONE.test(section.title) ? holder(section.parent) : section;
  const holders = sections.filter(({ tasks }) => tasks.length > 0);
  const depths = holders
    .map(holder)
    .map((section) => (section === title ? Infinity : section.depth));
  const level = Math.min(...depths);
  const goalOf = (section: Section): Section =>
    section.parent && section.parent.depth >= level ? goalOf(section.parent) : section;
  return new Map(holders.map((section) => [section, goalOf(holder(section))]));
}

/** Each goal's section by its id, which for a heading without one is its title. */
function headsOf(owners: Owners, { problems }: Outline): Map<string, Section> {
  const heads = new Map<string, Section>();
  for (const head of new Set(owners.values())) {
    const id = head.id ?? truncate(head.title.normalize("NFC"), LIMITS.titleChars);
    const first = heads.get(id);
    let message: string | undefined;
    if (id === "") message = "this heading is empty, so its tasks are ignored. Give it a title.";
    else if (first)
      message = `"${id}" is also on line ${first.line}, so this section is ignored. Rename one.`;
    else if (heads.size === LIMITS.goals)
      message = `there can be ${LIMITS.goals} goals, so this one is ignored.`;
    if (message) problems.push({ line: head.line, message });
    else heads.set(id, head);
  }
  return heads;
}
