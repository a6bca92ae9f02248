import { useMemo } from 'preact/hooks';
import { useJob } from '../jobs/use-job.js';
import { useRoute } from '../common/route.js';
import { Notice } from '../ui/parts.js';
import { Contents } from './contents.js';
import { tellCourse, type Told } from './course.js';
import { Page } from './page.js';
import { useProgress } from './progress.js';

/** The index that a link's `screen` names, if the lesson has it. */
function screenIndex({ screens }: Told, text = '1'): number | undefined {
  const index = { problem: screens.length, end: screens.length + 1 }[text] ?? Number(text) - 1;
  return Number.isInteger(index) && index >= 0 && index <= screens.length + 1 ? index : undefined;
}

export function LearnView() {
  const { fields } = useRoute();
  const { output, error, isBusy } = useJob('study', {});
  const course = useMemo(() => (output ? tellCourse(output) : []), [output]);
  const progress = useProgress();
  const lesson = course.find(({ id }) => id === fields.lesson);
  const index = lesson && screenIndex(lesson, fields.screen);

  function content() {
    if (error) return <Notice>The lessons could not be computed: {error}</Notice>;
    if (!output && fields.lesson) return <p class="caption">Computing the lesson…</p>;
    if (lesson && index !== undefined) {
      const following = course[lesson.number];
      return (
        <Page
          lesson={lesson}
          material={output!}
          index={index}
          progress={progress}
          following={following}
        />
      );
    }
    return (
      <>
        {fields.lesson !== undefined && (
          <Notice>
            The link names a {lesson ? 'screen' : 'lesson'} that does not exist. Pick a lesson
            below.
          </Notice>
        )}
        <Contents course={course} progress={progress} />
      </>
    );
  }
  return (
    <div class="stack learn" data-busy={isBusy}>
      {content()}
    </div>
  );
}
