# What a device run's tables show of themselves.

device.rows-differ:
  en: "The {rows} rows of {file} are not of the same {units} units as the other tables. It is cut short or of another run; copy the folder again."
  zh: "{file} 的 {rows} 行与其他表的 {units} 个子核不一致。该文件不完整或来自另一次运行；请重新复制目录。"
device.fewer-rows:
  en: "The tables have {rows} rows for {blocks} blocks, so the figures by core cover only those."
  zh: "各表只有 {rows} 行，而 block 数为 {blocks}，按核统计的指标仅覆盖这些行。"
device.longer-than-task:
  en: "A core's time, {unit_us} us, is well over the task's {task_us} us. The tables may be of different runs."
  zh: "某个核的耗时 {unit_us} us 明显超过任务耗时 {task_us} us，各表可能来自不同的运行。"
device.no-duration:
  en: "The launch has no task duration. Give the folder that holds its OpBasicInfo.csv."
  zh: "该次启动没有任务耗时。请提供包含 OpBasicInfo.csv 的目录。"
device.other-log:
  en: "The log gives no task duration of {duration_us} us, as the tables do. It may be of another run."
  zh: "日志中没有与表中 {duration_us} us 一致的任务耗时，日志可能来自另一次运行。"
measured.repeats-differ:
  en: "Only {count} of {wanted} repeats measured the same launches. Check the log of each."
  zh: "{wanted} 次重复中只有 {count} 次测到了相同的启动。请检查各次的日志。"
