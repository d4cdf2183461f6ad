# What readers and backends have to say about a capture. See common/wording.h for the notation.

clock.contradicted:
  en: "{soc} runs at {named:#} MHz, but the times are whole cycles of {mhz:#} MHz, which is used instead. Check the SoC."
  zh: "{soc} 的主频为 {named:#} MHz，但时间戳是 {mhz:#} MHz 的整数周期，已按后者换算。请核对芯片型号。"
clock.inferred:
  en: "No SoC was given; the clock of {mhz:#} MHz is inferred from the data. Pass --soc to confirm it."
  zh: "未指定芯片型号；主频 {mhz:#} MHz 由数据推断。可用 --soc 确认。"
clock.assumed:
  en: "No SoC was given and the data does not show the clock, so {mhz:#} MHz is assumed and cycle counts may be scaled wrongly. Pass --soc."
  zh: "未指定芯片型号，数据也无法推断主频，暂按 {mhz:#} MHz 换算，周期数可能有比例误差。请指定 --soc。"

capture.skipped-file:
  en: "A supplementary file was left out: {problem}"
  zh: "已跳过一个辅助文件：{problem}"
layout.several-runs:
  en: "The folder holds {count} runs; only the newest, {run}, is analysed. Name another OPPROF_* folder to see it."
  zh: "该目录包含 {count} 次运行，仅分析最新的 {run}。如需其他运行，请直接指定其 OPPROF_* 目录。"
trace.unpaired:
  en: "{file}: {count} B or E event(s) have no partner and are left out."
  zh: "{file}：{count} 个 B/E 事件未能配对，未计入。"
trace.foreign:
  en: "{file}: {count} event(s) are of an unknown kind or name no core, and are left out."
  zh: "{file}：{count} 个事件类型未知或不属于任何核，未计入。"
dump.unpaired:
  en: "{file}: {count} start or end line(s) have no partner and are left out."
  zh: "{file}：{count} 行起始或结束记录未能配对，未计入。"
dump.unreadable:
  en: "{file}: {count} line(s) are not instructions and are left out."
  zh: "{file}：{count} 行不是指令记录，未计入。"
dump.broken-marks:
  en: "{file}: {count} user mark(s) are nested or not closed, and are left out."
  zh: "{file}：{count} 个用户打点嵌套或未闭合，未计入。"
dump.some-blocks:
  en: "The dumps hold {seen} of the kernel's {blocks} blocks. Span and imbalance describe those alone."
  zh: "dump 只包含核函数 {blocks} 个 block 中的 {seen} 个。总跨度和不均衡度仅针对这些 block。"
dump.disagrees:
  en: "The dumps and the trace differ on {unit}, so the trace alone is used."
  zh: "dump 与 trace 在 {unit} 上不一致，因此只使用 trace。"

partial.cut-file:
  en: "{file} is cut short. Copy it again, or run again."
  zh: "{file} 被截断。请重新拷贝或重新运行。"
partial.half-dump:
  en: "{unit} has no {log} dump. Both logs of a unit are needed."
  zh: "{unit} 缺少 {log} dump。每个子核需要起始和结束两份日志。"
partial.in-flight:
  en: "{file} stops with {count} instruction(s) still running, so the run was cut short."
  zh: "{file} 结束时仍有 {count} 条指令未完成，说明运行被中断。"
partial.missing-units:
  en: "These units ran but have no timeline: {units}. Add the merged trace.json or the dumps."
  zh: "以下子核已运行但没有时间线：{units}。请补充合并的 trace.json 或 dump。"

log.timeout:
  en: "The tool's timeout stopped the program. Raise 'timeout', or use a smaller shape."
  zh: "程序因工具超时被终止。请增大 timeout，或使用更小的 shape。"
log.interrupted:
  en: "The program was interrupted before it finished. Run it again to its end."
  zh: "程序在结束前被中断。请重新完整运行。"
log.no-simulator:
  en: "The simulator library could not be loaded. Check that the toolchain has tools/simulator/<SoC>/lib/libruntime_camodel.so."
  zh: "无法加载仿真器动态库。请确认工具链中存在 tools/simulator/<SoC>/lib/libruntime_camodel.so。"
log.program-failed:
  en: "The program failed with exit status {number}. Its output is in the log."
  zh: "程序运行失败，退出码 {number}。其输出见日志。"
log.program-crashed:
  en: "The program crashed with signal {number}. Its output is in the log."
  zh: "程序因信号 {number} 崩溃。其输出见日志。"
log.program-killed:
  en: "The program was killed from outside (signal 9), as happens when memory runs out. The simulator needs over 20 GB; check the kernel's log."
  zh: "程序被外部终止（信号 9），常见原因是内存不足。仿真器需要 20 GB 以上内存，请查看内核日志。"
log.run-failed:
  en: "The tool reports that the program failed or could not start. Check 'run', and the log."
  zh: "工具报告程序运行失败或无法启动。请检查 run 配置和日志。"
log.no-match:
  en: "No kernel matched the name. Set 'kernel' to a prefix or glob of a kernel that the program launches."
  zh: "没有核函数匹配该名称。请把 kernel 设为程序所启动核函数的前缀或通配符。"
log.empty:
  en: "The tool captured no kernel. Check that the program launches one, and that it was built for the simulator."
  zh: "工具未采集到任何核函数。请确认程序确实启动了核函数，且以仿真模式编译。"
log.nothing-paired:
  en: "The tool found no instructions. Check that the SoC is the one that the kernel was built for, and that the core ids are in use."
  zh: "工具未解析到任何指令。请确认芯片型号与编译目标一致，且所选核确实参与计算。"
log.parse-failed:
  en: "The tool could not parse its data. The log has its reason; a dump file over 1 GiB is one, so try a smaller shape."
  zh: "工具解析数据失败。原因见日志；单个 dump 超过 1 GiB 也会失败，可尝试更小的 shape。"
log.some-failed:
  en: "The tool failed on {count} launch(es), which are missing from the results. The log names them."
  zh: "工具处理 {count} 次核函数启动时失败，结果中缺少这些数据。详见日志。"
log.flush-level:
  en: "{cause} On Ascend 950, also check that the simulator's lib/config.json sets flush_level to 2."
  zh: "{cause}在 Ascend 950 上，还需确认仿真器 lib/config.json 中 flush_level 为 2。"
log.no-sockets:
  en: "The program could not reach the tool over its Unix socket, so nothing was recorded. Run where Unix sockets are allowed (check seccomp and container settings)."
  zh: "程序无法通过 Unix socket 连接工具，因此没有记录任何数据。请在允许 Unix socket 的环境中运行（检查 seccomp 和容器配置）。"
log.parser-hang:
  en: "The tool's parser hung: it does so when 0.6 times the CPU count equals the number of sub-cores. Choose another number of cores, or use a machine with more CPUs."
  zh: "工具的解析线程挂起：当 CPU 数乘 0.6 恰好等于子核数时会出现。请改变所选核的数量，或使用 CPU 更多的机器。"
log.open-files:
  en: "The simulator ran out of open files. Raise the daemon's hard limit to 65,536 (ulimit -n, LimitNOFILE)."
  zh: "仿真器可打开的文件数不足。请把守护进程的硬限制提高到 65，536（ulimit -n 或 LimitNOFILE）。"
log.disk-full:
  en: "The disk filled up during the run. Free space in the daemon's state directory."
  zh: "运行期间磁盘已满。请清理守护进程的状态目录所在磁盘。"
log.device-build:
  en: "The program died as one that was built for the device does on the simulator. Build it with -DCMAKE_ASC_RUN_MODE=sim, in a fresh build directory."
  zh: "程序的崩溃方式与上板版本在仿真器中运行时一致。请在全新的构建目录中使用 -DCMAKE_ASC_RUN_MODE=sim 编译。"
tool.refused:
  en: "msprof refused its arguments: {message}. Correct the case, or use a CANN release that has these options."
  zh: "msprof 拒绝了参数：{message}。请修改用例，或使用支持这些选项的 CANN 版本。"
tool.failed:
  en: "msprof itself failed with exit status {number}. Check the log and the CANN installation."
  zh: "msprof 自身运行失败，退出码 {number}。请检查日志和 CANN 安装。"
tool.unfinished:
  en: "The tool did not finish, so what it left may be incomplete."
  zh: "工具未正常结束，其留下的数据可能不完整。"
tool.killed:
  en: "msprof was ended by signal {number} before it wrote its results. Check the machine's memory, and run again."
  zh: "msprof 在写出结果前被信号 {number} 终止。请检查机器内存后重新运行。"
failure.message:
  en: "{message}"
  zh: "{message}"

model.deadlock:
  en: "Deadlock at {location}: {pipe} waits for flag {id} from {from}, which never comes. Give every wait its set."
  zh: "{location} 处死锁：{pipe} 等待来自 {from} 的标志 {id}，但该标志始终未到。请为每个 wait 配上 set。"
model.cross-deadlock:
  en: "Deadlock at {location}: cross-core signal {id} never comes. Give every wait its signal from the core's other units."
  zh: "{location} 处死锁：核间信号 {id} 始终未到。请让同一核的其他子核为每次等待发出信号。"
model.unfinished:
  en: "The kernel {kernel} never reached msim_end()."
  zh: "核函数 {kernel} 没有执行到 msim_end()。"
model.no-launch:
  en: "The program recorded no launch. Call msim_begin() and msim_end(), with a name that matches 'kernel'."
  zh: "程序没有记录任何核函数启动。请调用 msim_begin() 和 msim_end()，并使名称与 kernel 匹配。"
