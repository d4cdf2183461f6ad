# Why a step of a run failed.

step.failed:
  en: "The step '{step}' failed with exit status {number:#}. {output}"
  zh: "步骤 {step} 失败，退出码 {number:#}。{output}"
step.killed:
  en: "The step '{step}' was ended by signal {number:#}. {output}"
  zh: "步骤 {step} 被信号 {number:#} 终止。{output}"
step.output: {en: "From its log: {text}", zh: "日志摘录：{text}"}
step.silent: {en: "It printed nothing.", zh: "该步骤没有任何输出。"}
step.timeout:
  en: "The step '{step}' was stopped at its timeout of {seconds} s. Raise 'timeout', or use a smaller shape."
  zh: "步骤 {step} 达到 {seconds} 秒的超时上限而被终止。请增大 timeout，或使用更小的 shape。"
step.hung: {en: "The step '{step}' hung and was stopped.", zh: "步骤 {step} 挂起，已被终止。"}
step.cancelled: {en: "The job was cancelled during the step '{step}'.", zh: "任务在步骤 {step} 期间被取消。"}
step.interrupted:
  en: "The worker was told to stop during the step '{step}'. Submit the job again."
  zh: "worker 在步骤 {step} 期间收到终止信号。请重新提交任务。"
step.script-exited:
  en: "The script {script} exited instead of returning, so its variables are lost. Remove its 'exit'."
  zh: "脚本 {script} 直接退出而没有返回，其环境变量已丢失。请去掉其中的 exit。"
step.unset-variable:
  en: "'{key}' uses the variable {name}, which is not set. Set it under 'env' or 'params', or write $$ for a dollar sign."
  zh: "{key} 使用了未设置的变量 {name}。请在 env 或 params 中设置，或用 $$ 表示美元符号。"
toolchain.none:
  en: "The daemon found no CANN. Source its set_env.sh before starting msimd, or name it under 'toolchains' in the daemon's configuration."
  zh: "守护进程未找到 CANN。请在启动 msimd 前 source 其 set_env.sh，或在守护进程配置的 toolchains 中指定。"
toolchain.no-home:
  en: "The toolchain's home, {home}, is not a directory. Correct it in the daemon's configuration or in ASCEND_HOME_PATH."
  zh: "工具链目录 {home} 不存在。请修改守护进程配置或 ASCEND_HOME_PATH。"
toolchain.no-msprof:
  en: "msprof is not on the PATH of the toolchain at {home}. Install the CANN toolkit, or add its directory to the toolchain's 'path'."
  zh: "在工具链 {home} 的 PATH 中找不到 msprof。请安装 CANN toolkit，或把其目录加入工具链的 path。"
