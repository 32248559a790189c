package hpcplay.module;

import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.TaskModule;
import hpcplay.module.command.AsyncStatusModule;
import hpcplay.module.command.CommandModule;
import hpcplay.module.command.ShellModule;
import hpcplay.module.control.AddHostModule;
import hpcplay.module.control.AssertModule;
import hpcplay.module.control.BarrierModule;
import hpcplay.module.control.DebugModule;
import hpcplay.module.control.FailModule;
import hpcplay.module.control.GroupByModule;
import hpcplay.module.control.IncludeVarsModule;
import hpcplay.module.control.MetaModule;
import hpcplay.module.control.RoleModule;
import hpcplay.module.control.SetFactModule;
import hpcplay.module.control.TasksModule;
import hpcplay.module.control.ValidateModule;
import hpcplay.module.control.WarnModule;
import hpcplay.module.database.MysqlDbModule;
import hpcplay.module.database.MysqlUserModule;
import hpcplay.module.database.PostgresqlDbModule;
import hpcplay.module.database.PostgresqlUserModule;
import hpcplay.module.file.AssembleModule;
import hpcplay.module.file.BlockInFileModule;
import hpcplay.module.file.CopyModule;
import hpcplay.module.file.FileModule;
import hpcplay.module.file.FindModule;
import hpcplay.module.file.LineInFileModule;
import hpcplay.module.file.ReplaceModule;
import hpcplay.module.file.SlurpModule;
import hpcplay.module.file.StatModule;
import hpcplay.module.file.TemplateModule;
import hpcplay.module.file.UnarchiveModule;
import hpcplay.module.firewall.FirewalldModule;
import hpcplay.module.firewall.UfwModule;
import hpcplay.module.hpc.DaemonNeedModule;
import hpcplay.module.hpc.DrainModule;
import hpcplay.module.hpc.HostsEntriesModule;
import hpcplay.module.hpc.JobsModule;
import hpcplay.module.hpc.NodeChangeModule;
import hpcplay.module.hpc.NodeSettingsModule;
import hpcplay.module.hpc.PlanModule;
import hpcplay.module.hpc.RebootGateModule;
import hpcplay.module.hpc.StatusModule;
import hpcplay.module.hpc.SurveyModule;
import hpcplay.module.hpc.accounting.AccountingGateModule;
import hpcplay.module.hpc.accounting.AccountingModule;
import hpcplay.module.hpc.accounting.AccountingSurveyModule;
import hpcplay.module.hpc.accounting.DeclarationModule;
import hpcplay.module.hpc.determined.ProbeModule;
import hpcplay.module.hpc.determined.SettingsModule;
import hpcplay.module.hpc.determined.VerdictModule;
import hpcplay.module.hpc.determined.VersionsModule;
import hpcplay.module.hpc.firewall.FirewallRulesModule;
import hpcplay.module.hpc.firewall.FirewallSurveyModule;
import hpcplay.module.hpc.lmod.LmodPlanModule;
import hpcplay.module.hpc.mirrors.MirrorPlanModule;
import hpcplay.module.hpc.storage.ShareConflictsModule;
import hpcplay.module.hpc.storage.ShareHomeModule;
import hpcplay.module.hpc.storage.ShareListingModule;
import hpcplay.module.hpc.storage.SharePlanModule;
import hpcplay.module.hpc.storage.ShareSurveyModule;
import hpcplay.module.hpc.users.HomesModule;
import hpcplay.module.hpc.users.LocalAccountsModule;
import hpcplay.module.hpc.users.SshRestrictionModule;
import hpcplay.module.hpc.users.UsersPlanModule;
import hpcplay.module.hpc.users.UsersSurveyModule;
import hpcplay.module.mount.MountModule;
import hpcplay.module.packaging.AptModule;
import hpcplay.module.packaging.DnfModule;
import hpcplay.module.packaging.PackageModule;
import hpcplay.module.packaging.RpmKeyModule;
import hpcplay.module.packaging.YumRepositoryModule;
import hpcplay.module.packaging.ZypperModule;
import hpcplay.module.packaging.ZypperRepositoryModule;
import hpcplay.module.system.AuthorizedKeyModule;
import hpcplay.module.system.GetentModule;
import hpcplay.module.system.GroupModule;
import hpcplay.module.system.GrubModule;
import hpcplay.module.system.PingModule;
import hpcplay.module.system.RebootModule;
import hpcplay.module.system.SebooleanModule;
import hpcplay.module.system.SefcontextModule;
import hpcplay.module.system.ServiceModule;
import hpcplay.module.system.SetupModule;
import hpcplay.module.system.SysctlModule;
import hpcplay.module.system.SystemdModule;
import hpcplay.module.system.UserModule;
import hpcplay.module.system.WaitForModule;
import hpcplay.playbook.ModuleCatalog;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The registry of modules. */
public final class Modules implements ModuleCatalog {
    private static final Pattern COLLECTION = Pattern.compile(
            "^(ansible\\.(builtin|legacy|posix)|community\\.(general|mysql|postgresql)|hpcplay\\.builtin)\\.");

    private final Map<String, TaskModule> byName = new TreeMap<>();

    public Modules() {
        // control
        add(new AddHostModule());
        add(new AssertModule());
        add(new BarrierModule());
        add(new DebugModule());
        add(new FailModule());
        add(new GroupByModule());
        add(new IncludeVarsModule());
        add(new MetaModule());
        add(new RoleModule("import_role"));
        add(new RoleModule("include_role"));
        add(new SetFactModule());
        add(new TasksModule("import_tasks"));
        add(new TasksModule("include_tasks"));
        add(new ValidateModule());
        add(new WarnModule());

        // command
        add(new AsyncStatusModule());
        add(new CommandModule());
        add(new ShellModule());

        // database
        add(new MysqlDbModule());
        add(new MysqlUserModule());
        add(new PostgresqlDbModule());
        add(new PostgresqlUserModule());

        // file
        add(new AssembleModule());
        add(new BlockInFileModule());
        add(new CopyModule());
        add(new FileModule());
        add(new FindModule());
        add(new LineInFileModule());
        add(new ReplaceModule());
        add(new SlurpModule());
        add(new StatModule());
        add(new TemplateModule());
        add(new UnarchiveModule());

        // firewall
        add(new FirewalldModule());
        add(new UfwModule());

        // mount
        add(new MountModule());

        // packaging
        add(new AptModule());
        add(new DnfModule("dnf"));
        add(new DnfModule("yum"));
        add(new PackageModule());
        add(new RpmKeyModule());
        add(new YumRepositoryModule());
        add(new ZypperModule());
        add(new ZypperRepositoryModule());

        // system
        add(new AuthorizedKeyModule());
        add(new GetentModule());
        add(new GroupModule());
        add(new GrubModule());
        add(new PingModule());
        add(new RebootModule());
        add(new SebooleanModule());
        add(new SefcontextModule());
        add(new ServiceModule());
        add(new SetupModule());
        add(new SysctlModule());
        add(new SystemdModule("systemd"));
        add(new SystemdModule("systemd_service"));
        add(new UserModule());
        add(new WaitForModule());

        // hpc
        add(new AccountingGateModule());
        add(new AccountingModule());
        add(new AccountingSurveyModule());
        add(new DeclarationModule());
        add(new DaemonNeedModule());
        add(new DrainModule());
        add(new FirewallRulesModule());
        add(new FirewallSurveyModule());
        add(new HostsEntriesModule());
        add(new JobsModule());
        add(new NodeChangeModule());
        add(new NodeSettingsModule());
        add(new LmodPlanModule());
        add(new MirrorPlanModule());
        add(new PlanModule());
        add(new RebootGateModule());
        add(new ShareConflictsModule());
        add(new ShareHomeModule());
        add(new ShareListingModule());
        add(new SharePlanModule());
        add(new ShareSurveyModule());
        add(new StatusModule());
        add(new SurveyModule());

        // hpc: Determined
        add(new ProbeModule());
        add(new SettingsModule());
        add(new VerdictModule());
        add(new VersionsModule());

        // hpc: users
        add(new HomesModule());
        add(new LocalAccountsModule());
        add(new SshRestrictionModule());
        add(new UsersPlanModule());
        add(new UsersSurveyModule());
    }

    public TaskModule get(String name) {
        return Optional.ofNullable(byName.get(name)).orElseThrow();
    }

    @Override
    public Optional<ModuleSpec> find(String name) {
        String shortName = COLLECTION.matcher(name).replaceFirst("");
        return Optional.ofNullable(byName.get(shortName)).map(TaskModule::spec);
    }

    @Override
    public Collection<String> names() {
        return byName.keySet();
    }

    void add(TaskModule module) {
        byName.put(module.spec().name(), module);
    }
}
