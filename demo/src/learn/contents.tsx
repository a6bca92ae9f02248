// The opening page: the lessons, and how far the student has come.
import { useState } from 'preact/hooks';
import { Link } from '../common/route.js';
import { focusSoon, Heading, Verdict } from '../ui/parts.js';
import { resumption, unsettled, type Told } from './course.js';
import type { Progress } from './progress.js';

function Standing({ lesson, progress }: { lesson: Told; progress: Progress }) {
  const asked = lesson.screens.filter(({ question }) => question).length;
  const settled = asked - unsettled(lesson, progress).length;
  if (settled === asked) {
    const { hasSolved } = progress.attemptAt(lesson.id);
    return <Verdict isGood>Finished{hasSolved ? '' : ', with a problem left to try'}</Verdict>;
  }
  return (
    <span class="caption">
      {settled > 0 && `${settled} of `}
      {asked} questions{settled > 0 && ' done'}
    </span>
  );
}

/** The button that erases is a second one, in another place, so no double press can reach it. */
function Forget({ progress }: { progress: Progress }) {
  const [isAsking, setAsking] = useState(false);
  function ask(): void {
    setAsking(true);
    focusSoon('#keep');
  }
  function keep(): void {
    setAsking(false);
    focusSoon('#forget');
  }
  function erase(): void {
    progress.forget();
    focusSoon('#start');
  }
  return (
    <>
      <button type="button" id="forget" aria-expanded={isAsking} onClick={ask}>
        Forget my progress
      </button>
      {isAsking && (
        <div id="forgetting" class="notice buttons" role="group" aria-labelledby="warning">
          <span id="warning">Erase all your answers? This cannot be undone.</span>
          <button type="button" id="keep" onClick={keep}>
            Keep them
          </button>
          <button type="button" id="erase" onClick={erase}>
            Erase them
          </button>
        </div>
      )}
    </>
  );
}

export function Farewell() {
  return (
    <p id="farewell" class="notice">
      That is the end of the course. You have added points, computed their multiples in several
      ways, and seen why a signer must do so in constant time. Each lesson will set you more
      problems, and Step through runs every method on numbers of your own.
    </p>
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
      {course.length > 0 && !next && <Farewell />}
      <div class="buttons">
        {next && (
          <Link
            to={resumption(next, progress)}
            attributes={{ id: 'start', class: 'button primary' }}
          >
            {progress.hasBegun ? 'Continue with' : 'Start'} lesson {next.number}
          </Link>
        )}
        {progress.hasBegun && <Forget progress={progress} />}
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
