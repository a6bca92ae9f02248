// The opening page: the lessons, and how far the student has come.
import { useState } from 'preact/hooks';
import { Link } from '../common/route.js';
import { Heading, Verdict } from '../ui/parts.js';
import { resumption, unsettled, type Told } from './course.js';
import type { Progress } from './progress.js';

function Standing({ lesson, progress }: { lesson: Told; progress: Progress }) {
  const asked = lesson.screens.filter(({ question }) => question).length;
  const settled = asked - unsettled(lesson, progress).length;
  if (settled === asked) return <Verdict isGood>Finished</Verdict>;
  return (
    <span class="caption">
      {settled > 0 && `${settled} of `}
      {asked} questions{settled > 0 && ' done'}
    </span>
  );
}

function ForgetButton({ progress }: { progress: Progress }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <button
      type="button"
      id="forget"
      aria-live="polite"
      onClick={() => (isAsking ? progress.forget() : setAsking(true))}
      onBlur={() => setAsking(false)}
    >
      {isAsking ? 'Press again to forget it' : 'Forget my progress'}
    </button>
  );
}

export function Contents({ course, progress }: { course: Told[]; progress: Progress }) {
  const next = course.find((lesson) => unsettled(lesson, progress).length);
  return (
    <>
      <Heading title="How to sign fast, without giving the key away">
        A digital signature spends most of its time on one sum: a point of a curve, added to itself
        a secret number of times. These lessons build that sum from nothing, speed it up, and then
        attack it. You need only arithmetic modulo a prime, and a pencil.
      </Heading>
      <div class="buttons">
        {next && (
          <Link
            to={resumption(next, progress)}
            attributes={{ id: 'start', class: 'button primary' }}
          >
            {progress.hasBegun ? 'Continue with' : 'Start'} lesson {next.number}
          </Link>
        )}
        {progress.hasBegun && <ForgetButton progress={progress} />}
      </div>
      <ol id="lessons">
        {course.map((lesson) => (
          <li key={lesson.id}>
            <Link to={resumption(lesson, progress)} attributes={{ class: 'panel' }}>
              <h2>
                {lesson.number}. {lesson.title}
              </h2>
              <p>{lesson.summary}</p>
              <Standing lesson={lesson} progress={progress} />
            </Link>
          </li>
        ))}
      </ol>
      <p id="saving" class="caption">
        {progress.isSaved
          ? 'Your progress stays in this browser, and is sent nowhere.'
          : 'This browser will not store your progress, so it lasts only until you reload the page.'}
      </p>
    </>
  );
}
