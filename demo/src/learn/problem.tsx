// A lesson's closing problem: the steps done so far, and the next one.
import { useMemo } from 'preact/hooks';
import { useJob } from '../jobs/use-job.js';
import { focusSoon, Notice, Verdict } from '../ui/parts.js';
import type { Told } from './course.js';
import type { Problem } from './model/lesson.js';
import type { Material } from './model/material.js';
import type { Attempt, Outcome, Progress } from './progress.js';
import { Prose } from './prose.js';
import { Prediction, Solution } from './question.js';

interface WorkProps {
  problem: Problem;
  attempt: Attempt;
  onChange(attempt: Attempt): void;
}

export function Work({
  problem: { statement, picture, steps, closing },
  attempt,
  onChange,
}: WorkProps) {
  const done = attempt.steps.slice(0, steps.length);
  const next = steps[done.length];
  const unaided = done.filter((outcome) => outcome === 'right').length;
  function settle(outcome: Outcome): void {
    const isLast = done.length + 1 === steps.length;
    onChange({ ...attempt, steps: [...done, outcome], hasSolved: attempt.hasSolved || isLast });
    focusSoon(isLast ? '#closing' : '.prediction input');
  }
  return (
    <>
      <p class="words">
        <Prose>{statement}</Prose>
      </p>
      <div class="picture">{picture}</div>
      <div class="work">
        <ol id="solved" aria-live="polite">
          {done.map((outcome, i) => (
            <li>
              <Solution question={steps[i]!} outcome={outcome} />
            </li>
          ))}
        </ol>
        {next ? (
          <Prediction
            key={done.length}
            lead={`Step ${done.length + 1} of ${steps.length}.`}
            question={next}
            onSettle={settle}
          />
        ) : (
          <p id="closing" class="prediction" tabIndex={-1}>
            <Verdict isGood>
              Solved, with {unaided} of {steps.length} steps your own.
            </Verdict>{' '}
            <Prose>{closing}</Prose>
          </p>
        )}
      </div>
    </>
  );
}

export function ClosingProblem(props: { lesson: Told; material: Material; progress: Progress }) {
  const { lesson, material, progress } = props;
  const attempt = progress.attemptAt(lesson.id);
  const { output, isCurrent, error } = useJob('drawNumbers', { round: attempt.round });
  const problem = useMemo(() => output && lesson.pose(output, material), [lesson, output]);
  if (error) return <Notice>The problem could not be computed: {error}</Notice>;
  if (!problem || !isCurrent) {
    return (
      <p class="words caption" data-busy="true">
        Choosing numbers…
      </p>
    );
  }
  return (
    <Work
      problem={problem}
      attempt={attempt}
      onChange={(next) => progress.recordAttempt(lesson.id, next)}
    />
  );
}
